import { createReadStream } from 'node:fs';
import { Type } from '@sinclair/typebox';
import { Choice, Closed } from '../../job/schema.js';
import { blobIdsOf } from '../../plan/buffers.js';
import { JobPlan } from '../../plan/job-plan.js';
import { shippedKernel } from '../../plan/shipped-kernel.js';
import { at } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import { HttpError } from '../problem.js';
import { BINARY, CaseIndex, JobParams, NO_SUCH_JOB, problem, ref } from '../schemas.js';
import { noSuchJob, type Routes, requireJob } from '../services.js';

export const winnerRoutes: Routes = async (app, { store }) => {
  const tags = ['results'];

  app.get(
    '/v1/jobs/:id/kernel',
    {
      schema: {
        operationId: 'getKernel',
        summary: 'Read the winner, ready to ship',
        tags,
        params: JobParams,
        querystring: Closed({
          case: CaseIndex,
          config: Type.Optional(
            Choice(['own', 'common'], { description: "With case: its own best (the default), or the job's." }),
          ),
        }),
        response: { 200: ref('Kernel', 'The best config so far.'), 409: problem('No trial is ok.'), ...NO_SUCH_JOB },
      },
    },
    async ({ params: { id }, query }) => {
      const job = await requireJob(store, id);
      const cases = job.cases ?? [{ best: job.best }];
      const index = query.case ?? Math.max(0, job.cases?.findIndex(({ common }) => common) ?? 0);
      if (!cases[index])
        throw new HttpError(404, `The job has no case ${index}. Its cases are 0 to ${cases.length - 1}.`);
      const isCommon = job.cases && (query.case === undefined || query.config === 'common');
      const best = isCommon ? job.cases?.[index]?.common && job.best : cases[index].best;
      const lack = isCommon ? 'no config serves all its cases. Ask for one with ?case=' : 'no trial is ok.';
      if (!best) throw new HttpError(409, `The job has no winner: it is ${job.status}, and ${lack}`);
      const spec = (await store.jobs.spec(id)) ?? noSuchJob(id);
      const limits = (await store.devices.list()).find((known) => known.id === job.device?.id)?.limits;
      const alone = { ...spec, problem: { ...spec.problem, ...spec.cases?.[index] }, cases: undefined };
      return shippedKernel(at(new JobPlan(alone, await store.blobs.find(blobIdsOf(spec)), limits).cases, 0), best);
    },
  );

  app.get(
    '/v1/jobs/:id/outputs/:buffer',
    {
      schema: {
        operationId: 'getOutput',
        summary: "Download one of the winner's outputs",
        tags,
        params: Closed({ id: Type.String(), buffer: Type.String() }),
        querystring: Closed({ case: CaseIndex }),
        response: {
          200: { description: 'Raw little-endian bytes.', content: BINARY },
          404: problem('There is no such job, or it kept no such output.'),
        },
      },
    },
    async ({ params: { id, buffer }, query }, reply) => {
      await requireJob(store, id);
      const kept = (await store.jobs.outputs(id)).filter((output) => output.case === (query.case ?? 0));
      const outputs = new Map(kept.map((output) => [output.buffer, output.blobId]));
      const blobId = outputs.get(buffer);
      const file = blobId && (await store.blobs.find([blobId])).get(blobId);
      if (file)
        return reply
          .type('application/octet-stream')
          .header('content-length', file.bytes)
          .send(createReadStream(file.path));
      const advice =
        outputs.size > 0 ? suggest(buffer, outputs.keys()) : 'Outputs are kept once a job with "keepOutputs" succeeds.';
      throw new HttpError(404, `The job kept no output ${quote(buffer)}. ${advice}`);
    },
  );
};
