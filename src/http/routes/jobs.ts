import { Type } from '@sinclair/typebox';
import { cancelTopic, QUEUE_TOPIC } from '../../queue/signals.js';
import { hasEnded, JobStatus } from '../../spec/results/job.js';
import { Choice, Closed } from '../../spec/schema.js';
import { ownerOf } from '../access.js';
import { explainWait, explainWaits } from '../device-waits.js';
import { heldReplies } from '../held-replies.js';
import { isOver } from '../job-watch.js';
import { planningFor } from '../planning/index.js';
import { HttpError } from '../problem.js';
import { BAD_QUERY, Filter, JobParams, listOf, NO_SUCH_JOB, pageOf, paging, problem, ref } from '../schemas.js';
import { sendJson } from '../send-json.js';
import { noSuchJob, type Routes, requireJob } from '../services.js';

const FULL_QUEUE_RETRY_SECONDS = 30;
const MAX_WAIT_SECONDS = 3600;

export const jobRoutes: Routes = async (app, { access, maxQueuedJobs, store, signals, watch, webhookHosts }) => {
  const tags = ['jobs'];
  const hold = heldReplies(app);
  const plan = planningFor(app, { store, access });
  // A job is parsed on another thread.
  app.removeContentTypeParser('application/json');
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
  const signalEnd = (id: string): void => {
    signals.publish(id);
    signals.publish(cancelTopic(id));
  };

  app.post(
    '/v1/jobs',
    {
      schema: {
        operationId: 'createJob',
        summary: 'Post a job',
        tags,
        headers: Type.Object({
          'idempotency-key': Type.Optional(
            Type.String({ minLength: 1, maxLength: 255, description: 'Posting again under a key gives the same job.' }),
          ),
        }),
        body: ref('JobSpec'),
        response: {
          202: ref('Job', 'The job is stored. Location names it.'),
          400: problem('The job is invalid, and was not stored.'),
          413: problem('The body is too large.'),
          422: problem('The Idempotency-Key was used for another job.'),
          429: problem('The queue is full, or the caller is over its rate. See Retry-After.'),
          503: problem('The store cannot be written just now.'),
        },
      },
    },
    async (request, reply) => {
      const idempotencyKey = request.headers['idempotency-key'];
      const isRepeat = async (): Promise<boolean> => !!idempotencyKey && store.jobs.hasIdempotencyKey(idempotencyKey);
      if ((await store.jobs.queueDepth()) >= maxQueuedJobs && !(await isRepeat())) {
        reply.header('retry-after', FULL_QUEUE_RETRY_SECONDS);
        throw new HttpError(429, `The queue is full, with ${maxQueuedJobs} jobs. Try again later.`);
      }
      const prepared = await plan(
        'admit',
        { body: (request.body as Uint8Array | undefined) ?? new Uint8Array() },
        request,
        reply,
      );
      webhookHosts.check(prepared.callbackUrl);
      const job = await store.jobs.insert(prepared, {
        idempotencyKey,
        owner: ownerOf(request, access),
        requestId: request.id,
      });
      signals.publish(QUEUE_TOPIC);
      return reply
        .code(202)
        .header('location', `/v1/jobs/${job.id}`)
        .send(await explainWait(store, job));
    },
  );

  app.get(
    '/v1/jobs',
    {
      schema: {
        operationId: 'listJobs',
        summary: 'List jobs',
        tags,
        querystring: Closed({
          status: Type.Optional(JobStatus),
          name: Filter,
          label: Filter,
          order: Type.Optional(
            Choice(['newest', 'next'], { description: 'next: by priority, and then oldest first, as a queue runs.' }),
          ),
          ...paging,
        }),
        response: { 200: listOf(ref('Job'), 'Newest first. A page of large jobs ends early.'), ...BAD_QUERY },
      },
    },
    async ({ query }) => {
      const page = await store.jobs.list(query, pageOf(query));
      return { ...page, items: await explainWaits(store, page.items) };
    },
  );

  app.get(
    '/v1/jobs/:id',
    {
      schema: {
        operationId: 'getJob',
        summary: 'Read a job, or wait for its end',
        tags,
        params: JobParams,
        querystring: Closed({
          wait: Type.Optional(
            Type.Number({
              minimum: 0,
              maximum: MAX_WAIT_SECONDS,
              description: 'Hold the reply this many seconds at most.',
            }),
          ),
        }),
        response: { 200: ref('Job', 'The job.'), ...BAD_QUERY, ...NO_SUCH_JOB },
      },
    },
    async ({ params: { id }, query: { wait } }, reply) => {
      if (wait) await watch.until(id, isOver, wait * 1000, hold(reply));
      const { status, json } = (await store.jobs.json(id)) ?? noSuchJob(id);
      // Its warnings depend on the devices too.
      if (!hasEnded(status)) return explainWait(store, JSON.parse(json));
      return sendJson(reply, json);
    },
  );

  app.post(
    '/v1/jobs/:id/cancel',
    {
      schema: {
        operationId: 'cancelJob',
        summary: 'Stop a job and keep its trials',
        tags,
        params: JobParams,
        response: { 200: ref('Job', 'The job. One that had ended is unchanged.'), ...NO_SUCH_JOB },
      },
    },
    async ({ params: { id } }) => {
      await requireJob(store, id);
      await store.jobs.cancel(id);
      signalEnd(id);
      return requireJob(store, id);
    },
  );

  app.delete(
    '/v1/jobs/:id',
    {
      schema: {
        operationId: 'deleteJob',
        summary: 'Stop a job and remove it',
        tags,
        params: JobParams,
        response: { 204: Type.Null({ description: 'The job, its trials and its outputs are gone.' }), ...NO_SUCH_JOB },
      },
    },
    async ({ params: { id } }, reply) => {
      await requireJob(store, id);
      await store.jobs.delete(id);
      signalEnd(id);
      return reply.code(204).send(null);
    },
  );

  app.get(
    '/v1/jobs/:id/spec',
    {
      schema: {
        operationId: 'getSpec',
        summary: 'Read a job as it is run',
        tags,
        params: JobParams,
        response: { 200: ref('JobSpec', 'With its defaults filled in. It can be posted again.'), ...NO_SUCH_JOB },
      },
    },
    async ({ params: { id } }, reply) => sendJson(reply, (await store.jobs.specJson(id)) ?? noSuchJob(id)),
  );
};
