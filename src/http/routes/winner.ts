import { createReadStream } from 'node:fs';
import { Type } from '@sinclair/typebox';
import { Closed } from '../../job/schema.js';
import { blobIdsOf } from '../../plan/buffers.js';
import { JobPlan } from '../../plan/job-plan.js';
import { shippedKernel } from '../../plan/shipped-kernel.js';
import { quote, suggest } from '../../util/suggest.js';
import { HttpError } from '../problem.js';
import { BINARY, JobParams, NO_SUCH_JOB, problem, ref } from '../schemas.js';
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
        response: { 200: ref('Kernel', 'The best config so far.'), 409: problem('No trial is ok.'), ...NO_SUCH_JOB },
      },
    },
    async ({ params: { id } }) => {
      const { best, device, status } = await requireJob(store, id);
      if (!best) throw new HttpError(409, `The job has no winner: it is ${status}, and no trial is ok.`);
      const spec = (await store.jobs.spec(id)) ?? noSuchJob(id);
      const limits = (await store.devices.list()).find((known) => known.id === device?.id)?.limits;
      return shippedKernel(new JobPlan(spec, await store.blobs.find(blobIdsOf(spec)), limits), best);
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
        response: {
          200: { description: 'Raw little-endian bytes.', content: BINARY },
          404: problem('There is no such job, or it kept no such output.'),
        },
      },
    },
    async ({ params: { id, buffer } }, reply) => {
      await requireJob(store, id);
      const outputs = await store.jobs.outputs(id);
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
