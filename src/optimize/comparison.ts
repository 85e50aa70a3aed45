import { isDeepStrictEqual } from 'node:util';
import { withLineFeeds } from '../apply/format.js';
import type { Observations, ObservedKernel } from '../capture/observations.js';
import { byCost, type Profile, totalMs } from '../capture/profile.js';
import type { Patch } from '../patch/index.js';
import { at, onceEach, sum } from '../util/collections.js';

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
  const textOf = onceEach(({ source }: { source: string }) => withLineFeeds(source));
  return byCost(before.kernels).map((kernel, rank) => {
    const { name, calls, gpuMs: beforeMs } = at(profile.kernels, rank);
    const hasConstants = (other: ObservedKernel, overrides = {}): boolean =>
      other.entryPoint === kernel.entryPoint &&
      isDeepStrictEqual({ ...other.constants }, { ...kernel.constants, ...overrides });
    const variants = patch.kernels.filter((each) => each.name === name).flatMap((each) => each.variants);
    const replaced = after.kernels.filter((other) =>
      variants.some((variant) => hasConstants(other, variant.overrides) && textOf(variant) === textOf(other)),
    );
    const isSame = (other: ObservedKernel): boolean => other.source === kernel.source && hasConstants(other);
    const all = [...replaced, ...after.kernels.filter(isSame)];
    const [ms, laterCalls] = [totalMs(all), sum(all.map((each) => each.calls))];
    const afterMs = ms === undefined ? undefined : (ms * calls) / laterCalls;
    return { name, calls, beforeMs, afterMs, replacedCalls: sum(replaced.map((each) => each.calls)) };
  });
}
