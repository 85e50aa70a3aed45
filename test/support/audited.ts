import type { JobSpec } from '../../src/spec/job/job-spec.js';
import type { Job } from '../../src/spec/results/job.js';

const AUDIT_CODES = ['out-of-bounds', 'unstable', 'needs-zeroed', 'overwrites-input', 'audit-incomplete'];

export function auditWarnings({ warnings }: Job): string[] {
  return warnings.filter(({ code }) => AUDIT_CODES.includes(code)).map(({ code, message }) => `${code}: ${message}`);
}

export interface Shape {
  /** Line 3. */
  header?: string;
  buffers?: JobSpec['buffers'];
  workgroups?: number;
}

/** One config, which is its own baseline. `body` is line 5, and has `i`, `l`, and 16 invocations in each workgroup. */
export function alone(body: string, { header = '', buffers, workgroups = 1 }: Shape = {}): JobSpec {
  const source = [
    '@group(0) @binding(0) var<storage> x: array<u32>;',
    '@group(0) @binding(1) var<storage, read_write> y: array<u32>;',
    header,
    '@compute @workgroup_size(16) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) l: u32) { let i = id.x;',
    body,
    '}',
  ];
  const length = 16 * workgroups;
  return {
    name: 'audited',
    buffers: {
      x: { type: 'u32', length, fill: { expression: '3 * i + 1' } },
      y: { type: 'u32', length, fill: { constant: 0 }, output: true },
      ...buffers,
    },
    engines: [{ name: 'only', source, dispatches: [{ workgroups: [workgroups] }] }],
    timing: { strategy: 'fixed-average', iterations: 1 },
    reuse: false,
  };
}
