import { expect } from 'vitest';
import { settleTextureArrays } from '../../src/plan/buffers/texture-arrays.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { planOf, refusal } from '../unit/jobs.js';
import { squares } from './jobs.js';
import type { sharedService } from './service.js';

export const ID = '@builtin(global_invocation_id) id: vec3u';

/** A job of one engine, with no audit unless `changes` turn it on. */
export function jobOf(buffers, engine, changes: Partial<JobSpec> = {}): JobSpec {
  return squares({ problem: { N: 64 }, buffers, engines: [{ name: 'only', ...engine }], ...changes });
}

const OF_THE_MACHINE = ['software-device', 'clock-drift', 'noisy'];

export const AUDITED = { verify: { audit: true } };

/** Runs a job that must have a winner, and gives that as it is shipped. */
export async function shipped(service: ReturnType<typeof sharedService>, spec: JobSpec) {
  const { job, trials } = await service.run(spec);
  expect(job.best, JSON.stringify([job.error, trials[0]?.error])).toBeDefined();
  const kernel = await service.get(`/v1/jobs/${job.id}/kernel`, Kernel);
  const warnings = job.warnings.map(({ code }) => code).filter((code) => !OF_THE_MACHINE.includes(code));
  return { job, trials, kernel, warnings };
}

/** `place` is below the engine, or else starts with a slash. */
export function expectRefusal(spec: JobSpec, place: string, message: RegExp): void {
  settleTextureArrays(spec);
  expect(refusal(() => planOf(spec))).toEqual({
    pointer: place.startsWith('/') ? place : `/engines/0/${place}`,
    message: expect.stringMatching(message),
  });
}
