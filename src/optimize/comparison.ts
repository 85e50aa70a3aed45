import { withLineFeeds } from '../apply/format.js';
import type { Observations, ObservedKernel } from '../capture/observations.js';
import { byCost, type Profile, totalMs } from '../capture/profile.js';
import type { Patch } from '../patch/index.js';
import { at, sum } from '../util/collections.js';

/** One kernel in the application's two runs. */
export interface KernelChange {
  name: string;
  calls: number;
  beforeMs?: number;
  /** Scaled to the first run's number of calls, since a page may run more frames once it is faster. */
  afterMs?: number;
  /** How many of the second run's calls went to a tuned kernel. */
  replacedCalls: number;
}

/** `profile` is that of `before`. */
export function compareRuns(profile: Profile, before: Observations, after: Observations, patch: Patch): KernelChange[] {
  const textOf = ({ source }: { source: string }): string => withLineFeeds(source);
  return byCost(before.kernels).map((kernel, rank) => {
    const { name, calls, gpuMs: beforeMs } = at(profile.kernels, rank);
    const variants = patch.kernels.filter((each) => each.name === name).flatMap((each) => each.variants.map(textOf));
    const hasItsConstants = (other: ObservedKernel): boolean =>
      other.entryPoint === kernel.entryPoint &&
      Object.entries(kernel.constants).every(([key, value]) => other.constants[key] === value);
    const replaced = after.kernels.filter((other) => hasItsConstants(other) && variants.includes(textOf(other)));
    const isSame = (other: ObservedKernel): boolean =>
      other.source === kernel.source &&
      hasItsConstants(other) &&
      Object.keys(other.constants).length === Object.keys(kernel.constants).length;
    const all = [...replaced, ...after.kernels.filter(isSame)];
    const [ms, laterCalls] = [totalMs(all), sum(all.map((each) => each.calls))];
    const afterMs = ms === undefined ? undefined : (ms * calls) / laterCalls;
    return { name, calls, beforeMs, afterMs, replacedCalls: sum(replaced.map((each) => each.calls)) };
  });
}
