import { Type } from '@sinclair/typebox';
import { keptOutput, storedWinner } from '../../history/kept-results.js';
import { Choice, Closed } from '../../spec/schema.js';
import { isOutputDamaged } from '../../store/blobs/blob-ids.js';
import { quote } from '../../util/suggest.js';
import { planningFor } from '../planning/index.js';
import { HttpError } from '../problem.js';
import { BINARY, CaseIndex, JobParams, PartName, problem, ref } from '../schemas.js';
import { sendJson } from '../send-json.js';
import { type Routes, requireJob } from '../services.js';

const NO_PART = { 400: problem('The job has several parts, and none is named.') };

export const winnerRoutes: Routes = async (app, { store, access }) => {
  const plan = planningFor(app, { store, access });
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
          part: PartName,
          case: CaseIndex,
          config: Type.Optional(
            Choice(['own', 'common'], { description: "With case: its own best (the default), or the job's." }),
          ),
        }),
        response: {
          200: ref('Kernel', 'The best config so far.'),
          ...NO_PART,
          404: problem('There is no such job, part or case.'),
          409: problem('No trial is ok.'),
        },
      },
    },
    async (request, reply) => {
      const winner = await storedWinner(store, await requireJob(store, request.params.id), request.query);
      return sendJson(reply, await plan('ship', winner, request, reply));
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
        querystring: Closed({ part: PartName, case: CaseIndex }),
        response: {
          200: { description: 'Raw little-endian bytes.', content: BINARY },
          ...NO_PART,
          404: problem('There is no such job or part, or it kept no such output.'),
          410: problem('The stored output is damaged.'),
        },
      },
    },
    async ({ params: { id, buffer }, query }, reply) => {
      const blobId = keptOutput(await requireJob(store, id), await store.jobs.outputs(id), buffer, query);
      const file = (await store.blobs.describe([blobId])).get(blobId);
      if (!file) throw new HttpError(404, `The job's output ${quote(buffer)} is no longer stored.`);
      if (await isOutputDamaged(store.blobs, blobId))
        throw new HttpError(410, `The stored output ${quote(buffer)} is damaged. Post the job again.`);
      return reply.type('application/octet-stream').header('content-length', file.bytes).send(store.blobs.read(blobId));
    },
  );
};
