// Small jobs whose every trial and output is known beforehand.
import { range } from '../../dist/util/collections.js';

const LENGTH = 100;

const SOURCE = `
@group(0) @binding(0) var<storage, read> x: array<f32>;
@group(0) @binding(1) var<storage, read_write> y: array<f32>;
const_assert K % 7 != 0;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < N) { y[id.x] = x[id.x] * x[id.x] + select(0.0, 1.0, K % 5 == 0); }
}`;

export function expectedStatus(k) {
  if (k % 7 === 0) return 'compile-error';
  return k % 5 === 0 ? 'wrong-result' : 'ok';
}

function valuesOf({ offset }, transform) {
  return Buffer.from(Float32Array.from(range(LENGTH), (i) => transform(offset + (i % 9))).buffer);
}

export const inputOf = (plan) => valuesOf(plan, (x) => x);
export const outputOf = (plan) => valuesOf(plan, (x) => x * x);

/** Each job has its own data, so a blob is new to every cache, and another job's output is wrong. */
export function smallPlan(index, random) {
  return {
    name: `small-${index}`,
    offset: index + 1,
    configs: 12 + random.below(13),
    trialSeconds: 0.04,
    hasBlob: random.below(3) === 0,
    keepOutputs: random.below(3) === 0,
  };
}

/** Lasts about `seconds` on any device, and goes to the head of the queue. */
export function longPlan(name, seconds) {
  return { name, offset: 1, configs: Math.ceil(seconds * 6), trialSeconds: 0.2, priority: 1 };
}

/** `halt` has no finals, so only a trial that was lent is ever rewritten. */
export function specOf(plan, blob) {
  const x = `${plan.offset} + i % 9`;
  return {
    name: plan.name,
    problem: { N: LENGTH },
    buffers: {
      x: { type: 'f32', length: 'N', fill: blob ? { blob } : { expression: x } },
      y: { type: 'f32', length: 'N', expect: { expression: `pow(${x}, 2)` } },
    },
    // The tolerance must not grow with the values, or an error of 1 would pass.
    verify: { atol: 0.1, rtol: 0 },
    engines: [
      {
        name: 'squares',
        source: SOURCE,
        parameters: { K: { from: 1, to: plan.configs } },
        dispatches: [{ workgroups: ['ceil(N / 64)'] }],
      },
    ],
    timing: { strategy: 'halt', minSeconds: plan.trialSeconds, maxSeconds: plan.trialSeconds },
    search: { strategy: 'exhaustive' },
    reuse: false,
    keepOutputs: plan.keepOutputs,
    priority: plan.priority,
  };
}
