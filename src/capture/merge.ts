import { cached, sum } from '../util/collections.js';
import {
  DEFAULT_SIZES_PER_KERNEL,
  kernelKey,
  type Observations,
  type ObservedKernel,
  type ObservedSize,
} from './observations.js';

/** Joins what several processes, pages or workers saw. Each kernel still keeps only its commonest sizes. */
export function mergeObservations(list: readonly Observations[]): Observations {
  const kernels = list.flatMap((observations) => observations.kernels);
  return {
    kernels: grouped(kernels, kernelKey).map(mergeKernels),
    gaps: [...new Set(list.flatMap(({ gaps }) => gaps))],
  };
}

type Several<T> = [T, ...T[]];

function grouped<T>(items: T[], keyOf: (item: T) => unknown): Several<T>[] {
  const groups = new Map<unknown, T[]>();
  for (const item of items) cached(groups, keyOf(item), () => []).push(item);
  return [...groups.values()] as Several<T>[];
}

function mergeKernels(kernels: Several<ObservedKernel>): ObservedKernel {
  const all = kernels.flatMap((kernel) => kernel.sizes);
  const sizes = grouped(all, ({ key, workgroups }) => `${key} ${workgroups}`).map(mergeSizes);
  const kept = Math.max(DEFAULT_SIZES_PER_KERNEL, ...kernels.map((kernel) => kernel.sizes.length));
  return {
    ...kernels[0],
    label: kernels.find(({ label }) => label)?.label ?? '',
    ...totalsOf(kernels),
    sizes: sizes.sort((left, right) => right.calls - left.calls).slice(0, kept),
  };
}

function mergeSizes(sizes: Several<ObservedSize>): ObservedSize {
  const commonest = sizes.toSorted((left, right) => right.calls - left.calls);
  const medianMs = commonest.find((size) => size.medianMs !== undefined)?.medianMs;
  return {
    ...(commonest.find(({ snapshot }) => snapshot) ?? sizes[0]),
    ...totalsOf(sizes),
    timedCalls: sum(sizes.map(({ timedCalls }) => timedCalls)),
    ...(medianMs !== undefined && { medianMs }),
  };
}

/** Calls that were not timed are taken to last as long as the others. */
function totalsOf(parts: { calls: number; gpuMs?: number }[]): { calls: number; gpuMs?: number } {
  const calls = sum(parts.map((part) => part.calls));
  const timed = parts.filter(({ gpuMs }) => gpuMs !== undefined);
  const timedCalls = sum(timed.map((part) => part.calls));
  return timedCalls > 0 ? { calls, gpuMs: sum(timed.map(({ gpuMs = 0 }) => gpuMs)) * (calls / timedCalls) } : { calls };
}
