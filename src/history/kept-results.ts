import { blobIdsOf } from '../plan/buffers/buffers.js';
import { chooseWinner, NoWinner, noSuchCase, partOf, type WinnerQuery } from '../plan/shipping/choose-winner.js';
import { shippedKernel } from '../plan/shipping/shipped-kernel.js';
import type { Job } from '../spec/results/job.js';
import type { Kernel } from '../spec/results/kernel.js';
import type { Store } from '../store/store.js';
import { ALL_CASES, type Output } from '../tuner/options.js';
import { quote, suggest } from '../util/suggest.js';

/** All that it takes to plan a stored job's winner again. */
export async function storedWinner(store: Store, job: Job, query: WinnerQuery) {
  const winner = chooseWinner(job, query);
  const specJson = await store.jobs.specJson(job.id);
  if (!specJson) throw new NoWinner('unknown', `The job ${quote(job.id)} has been removed.`);
  const limits = (await store.devices.list()).find((known) => known.id === job.device?.id)?.limits;
  return { ...winner, specJson, limits };
}

/** A stored job's winner, ready to ship. */
export async function storedKernel(store: Store, job: Job, query: WinnerQuery): Promise<Kernel> {
  const { specJson, best, ...where } = await storedWinner(store, job, query);
  const spec = JSON.parse(specJson);
  return shippedKernel(spec, { ...where, blobs: await store.blobs.describe(blobIdsOf(spec)) }, best);
}

/** The id of the blob that holds one of a winner's outputs. */
export function keptOutput(job: Job, outputs: readonly Output[], buffer: string, query: WinnerQuery): string {
  const { name = '', cases } = partOf(job, query.part);
  const index = query.case ?? (cases ? ALL_CASES : 0);
  const count = cases?.length ?? 1;
  if (index >= count) throw noSuchCase(index, count);
  const kept = outputs.filter((output) => output.part === name && output.case === index);
  const found = kept.find((output) => output.buffer === buffer);
  if (found) return found.blobId;
  const names = kept.map((output) => output.buffer);
  const advice = kept.length > 0 ? suggest(buffer, names) : 'Outputs are kept once a job with "keepOutputs" succeeds.';
  throw new NoWinner('unknown', `The job kept no output ${quote(buffer)}. ${advice}`);
}
