import type { Batch } from '../../timing/clock-guard.js';
import { range } from '../../util/collections.js';
import type { BoundProgram } from '../pipelines/bound-program.js';
import type { TimeRequest } from '../protocol.js';
import type { Instruments } from './instruments.js';
import type { Step } from './stopwatch.js';

export interface BatchOptions {
  /** Untimed commands that end the batch. */
  last?: Step;
  /** Called only where batches overlap, once the batch is in the device's queue. */
  onQueued?(): void;
}

/** Times a program's spans between two of the sentinel's. */
export async function runBatch(
  instruments: Instruments,
  program: BoundProgram,
  { slots, runsPerSlot: repeats, cold, isRepeatable, preparesEachRun }: TimeRequest,
  { last, onQueued }: BatchOptions,
): Promise<Batch> {
  await program.bind();
  const prepare = (encoder: GPUCommandEncoder, restores = true): void => {
    if (restores) program.restore(encoder);
    if (cold) instruments.evictCaches(encoder);
  };
  const steps = range(slots).flatMap((slot): Step[] => [
    // Putting an output back pushes the inputs out of the caches, which the kernel's user never pays for.
    (encoder) => prepare(encoder, slot === 0 || !isRepeatable),
    { launches: preparesEachRun ? [prepare, ...program.launches] : program.launches, repeats },
  ]);
  if (preparesEachRun) steps.push({ launches: [prepare], repeats });
  const sentinel = instruments.sentinel();
  const batch = [...sentinel.steps, ...steps, ...sentinel.steps, ...(last ? [last] : [])];
  const [before = 0, ...spansMs] = await instruments.time(batch, onQueued);
  const sentinelsMs = [before, spansMs.pop() ?? 0].map(sentinel.runMs);
  return { sentinelsMs, ...(preparesEachRun && { overheadMs: Math.max(0, spansMs.pop() ?? 0) }), spansMs };
}
