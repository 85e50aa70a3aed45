import { Type } from '@sinclair/typebox';
import { blobIdsOf } from '../../plan/buffers/buffers.js';
import { shippedKernel } from '../../plan/shipping/shipped-kernel.js';
import type { Job, PartResult } from '../../spec/results/job.js';
import { Choice, Closed } from '../../spec/schema.js';
import { ALL_CASES } from '../../tuner/options.js';
import { quote, suggest } from '../../util/suggest.js';
import { HttpError } from '../problem.js';
import { BINARY, CaseIndex, JobParams, PartName, problem, ref } from '../schemas.js';
import { noSuchJob, type Routes, requireJob } from '../services.js';

const NO_PART = { 400: problem('The job has several parts, and none is named.') };

/** A job without parts stands for its own only part. */
function partOf(job: Job, name: string | undefined): Partial<PartResult> {
  const { parts = [], best, cases } = job;
  const names = parts.map((part) => part.name);
  if (name === undefined && parts.length > 1) throw new HttpError(400, `Name a part with ?part=: ${names.join(', ')}.`);
  const part = name === undefined ? (parts[0] ?? { best, cases }) : parts[names.indexOf(name)];
  if (part) return part;
  throw new HttpError(404, `The job has no part ${quote(name ?? '')}. ${suggest(name ?? '', names)}`);
}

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
    async ({ params: { id }, query }) => {
      const job = await requireJob(store, id);
      const part = partOf(job, query.part);
      const cases = part.cases ?? [{ best: part.best }];
      const index = query.case ?? Math.max(0, part.cases?.findIndex(({ common }) => common) ?? 0);
      if (!cases[index])
        throw new HttpError(404, `The job has no case ${index}. Its cases are 0 to ${cases.length - 1}.`);
      const isCommon = part.cases && (query.case === undefined || query.config === 'common');
      const best = isCommon ? part.cases?.[index]?.common && part.best : cases[index].best;
      const lack = isCommon ? 'no config serves all its cases. Ask for one with ?case=' : 'no trial is ok.';
      if (!best) throw new HttpError(409, `The job has no winner: it is ${job.status}, and ${lack}`);
      const spec = (await store.jobs.spec(id)) ?? noSuchJob(id);
      const limits = (await store.devices.list()).find((known) => known.id === job.device?.id)?.limits;
      return shippedKernel(
        spec,
        { part: part.name, index, blobs: await store.blobs.describe(blobIdsOf(spec)), limits },
        best,
      );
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
        },
      },
    },
    async ({ params: { id, buffer }, query }, reply) => {
      const { name = '', cases } = partOf(await requireJob(store, id), query.part);
      const index = query.case ?? (cases ? ALL_CASES : 0);
      const kept = (await store.jobs.outputs(id)).filter((output) => output.part === name && output.case === index);
      const outputs = new Map(kept.map((output) => [output.buffer, output.blobId]));
      const blobId = outputs.get(buffer);
      const file = blobId && (await store.blobs.describe([blobId])).get(blobId);
      if (blobId && file) {
        return reply
          .type('application/octet-stream')
          .header('content-length', file.bytes)
          .send(store.blobs.read(blobId));
      }
      const advice =
        outputs.size > 0 ? suggest(buffer, outputs.keys()) : 'Outputs are kept once a job with "keepOutputs" succeeds.';
      throw new HttpError(404, `The job kept no output ${quote(buffer)}. ${advice}`);
    },
  );
};
