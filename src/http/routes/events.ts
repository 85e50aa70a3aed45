import { Readable } from 'node:stream';
import { Type } from '@sinclair/typebox';
import { hasEnded } from '../../spec/results/job.js';
import { EventStreams } from '../event-streams.js';
import { heldReplies } from '../held-replies.js';
import { HttpError } from '../problem.js';
import { JobParams, NO_SUCH_JOB, problem } from '../schemas.js';
import { noSuchJob, type Routes } from '../services.js';

const EVENT_STREAM = 'text/event-stream';
/** The last keeps nginx from gathering events before it passes them on. */
const HEADERS = { 'content-type': EVENT_STREAM, 'cache-control': 'no-store', 'x-accel-buffering': 'no' };

export const eventRoutes: Routes = async (app, { store, watch }) => {
  const hold = heldReplies(app);
  let streams: EventStreams | undefined;

  app.get(
    '/v1/jobs/:id/events',
    {
      exposeHeadRoute: false,
      schema: {
        operationId: 'streamEvents',
        summary: "Follow a job's trials and status",
        tags: ['jobs'],
        params: JobParams,
        headers: Type.Object({
          'last-event-id': Type.Optional(
            Type.String({
              pattern: '^[0-9]{0,9}$',
              description: 'The whole number that is the id of the last event received.',
            }),
          ),
        }),
        response: {
          200: {
            description: 'Server-sent events with ids (status, trial and trial-update), until the job ends.',
            content: { [EVENT_STREAM]: { schema: Type.Unsafe<unknown>({ type: 'string' }) } },
          },
          204: Type.Null({ description: 'Last-Event-ID is the end of the job. This stops an EventSource.' }),
          400: problem('Last-Event-ID is no event of this job.'),
          ...NO_SUCH_JOB,
        },
      },
    },
    async ({ params: { id }, headers }, reply) => {
      const afterId = Number(headers['last-event-id'] ?? 0);
      const { status, lastEventId } = (await store.events.head(id)) ?? noSuchJob(id);
      if (afterId > lastEventId)
        throw new HttpError(400, `Last-Event-ID is ${afterId}, but the job's latest event is ${lastEventId}.`);
      if (afterId === lastEventId && hasEnded(status)) return reply.code(204).send(null);
      streams ??= new EventStreams(store.events, watch);
      return reply.headers(HEADERS).send(Readable.from(streams.open(id, afterId, hold(reply)), { objectMode: false }));
    },
  );
};
