import type { ObservedDevice, ObservedKernel } from './observations.js';

/** Where an application's GPU time goes. `wgtune capture` writes it as profile.json. */
export interface Profile {
  adapter?: ObservedDevice['adapter'];
  calls: number;
  /** In compute kernels. Absent, here and below, on an adapter without timestamps. */
  gpuMs?: number;
  /** The costliest first. */
  kernels: ProfiledKernel[];
  /** What could not be observed, and why. */
  gaps: string[];
}

export interface ProfiledKernel {
  /** The name of its job, which is made from its label. */
  name: string;
  label: string;
  entryPoint: string;
  calls: number;
  gpuMs?: number;
  /** Of the application's `gpuMs`, from 0 to 1. */
  share?: number;
  /** Its commonest few. */
  sizes: ProfiledSize[];
}

export interface ProfiledSize {
  /** Empty where the dispatch is indirect. */
  workgroups: number[];
  calls: number;
  /** Of one call. */
  medianMs?: number;
  gpuMs?: number;
  /** The job file, from the capture's folder. */
  job?: string;
  /** Why a kernel that is among the hottest has no job. */
  reason?: string;
}

export function byCost(kernels: readonly ObservedKernel[]): ObservedKernel[] {
  return kernels.toSorted((left, right) => (right.gpuMs ?? 0) - (left.gpuMs ?? 0) || right.calls - left.calls);
}

export function totalMs(kernels: readonly { gpuMs?: number }[]): number | undefined {
  const timed = kernels.flatMap(({ gpuMs }) => gpuMs ?? []);
  return timed.length > 0 ? timed.reduce((total, each) => total + each) : undefined;
}
