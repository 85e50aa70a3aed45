import { readFileSync } from 'node:fs';
import type { ScalarType } from '../../src/spec/job/buffer-spec.js';
import type { EngineSpec, KernelSpec } from '../../src/spec/job/engine-spec.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { packagePath } from '../../src/util/package.js';

export const SQUARE = 'y[i] = x[i] * x[i];';
export const X = { type: 'f32', length: 'N', fill: { expression: '1 + i % 9' } } as const;
export const Y = { type: 'f32', length: 'N', expect: { expression: 'pow(1 + i % 9, 2)' } } as const;
/** For a job that is verified by a reference or a baseline. */
export const UNSTATED = { x: X, y: { type: 'f32', length: 'N', output: true } } as const;

export function jobFile(name: string): JobSpec {
  return JSON.parse(readFileSync(packagePath(`test/jobs/${name}.json`), 'utf8'));
}

/** Runs `body`, which is line 6, for each `i` under N. `header` is line 1. */
export function kernel(body = SQUARE, { type = 'f32' as ScalarType, header = '' } = {}): KernelSpec {
  return {
    source: [
      header,
      `@group(0) @binding(0) var<storage, read> x: array<${type}>;`,
      `@group(0) @binding(1) var<storage, read_write> y: array<${type}>;`,
      '@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {',
      '  let i = id.x; if (i >= N) { return; }',
      `  ${body}`,
      '}',
    ],
    dispatches: [{ workgroups: ['ceil(N / 64)'] }],
  };
}

export function engine(name: string, body = SQUARE, changes: Partial<EngineSpec> = {}): EngineSpec {
  return { name, ...kernel(body), ...changes };
}

/** Statements that change no result, but take far longer than any noise where `condition` holds. */
export function slowWhere(condition: string, steps = 60_000): string {
  return `var s = x[i]; for (var n = 0; n < select(0, ${steps}, ${condition}); n++) { s = sin(s); } if (s > 99) { return; }`;
}

/** A right engine with `count` configs, told apart by K. */
export function variants(count: number, changes: Partial<EngineSpec> = {}): EngineSpec {
  return engine('variants', `_ = K; ${SQUARE}`, { parameters: { K: { from: 1, to: count } }, ...changes });
}

/** A small job that squares x into y, timed as briefly as can be. An audit would take most of its time. */
export function squares(changes: Partial<JobSpec> = {}): JobSpec {
  return {
    name: 'squares',
    problem: { N: 100 },
    buffers: { x: X, y: Y },
    engines: [engine('plain')],
    verify: { audit: false },
    timing: { strategy: 'fixed-average', iterations: 1 },
    ...changes,
  };
}

/** Each trial takes a fifth of a second or more on any device, which leaves time to interrupt the job. */
export function slowJob(count: number, changes: Partial<JobSpec> = {}): JobSpec {
  return squares({
    engines: [variants(count)],
    timing: { strategy: 'halt', minSeconds: 0.2 },
    reuse: false,
    ...changes,
  });
}

/** Hangs where SIDE is 60000, with no timeout to end that. It would freeze a real GPU's desktop. */
export function hangingJob(sides = [60_000]): JobSpec {
  const job = jobFile('hang');
  const engines = job.engines.map((spin) => ({ ...spin, parameters: { SIDE: sides } }));
  return { ...job, engines, timing: { strategy: 'fixed-average', iterations: 1, timeoutSeconds: 600 } };
}

export const SOFTWARE_ONLY = 'A hang is safe only on a software adapter';
