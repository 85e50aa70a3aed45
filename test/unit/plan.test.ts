import { expect, test } from 'vitest';
import { shippedKernel } from '../../src/plan/shipping/shipped-kernel.js';
import { LIMITS } from '../../src/spec/limits.js';
import { LIMIT_NAMES } from '../../src/spec/results/device.js';
import { engineWith, MAIN, planOf, refusal } from './jobs.js';

const DEVICE = Object.fromEntries(LIMIT_NAMES.map((name) => [name, 65_535]));
const source = `
  const SLOT = 1;
  @group(0) @binding(0) var<uniform> size: vec2u;
  @binding(SLOT + 1) @group(1) var<storage> x: array<u32>;
  @group(0) @binding(3) var<storage, read_write> y: array<u32>;
  @group(0) @binding(4) var<storage> unused: array<u32>;
  override WG: u32;
  fn load() -> u32 { return x[size.x]; }
  @compute @workgroup_size(WG) fn main() { y[0] = load() * {{TWICE}} + N; }`;
const array = { type: 'u32', length: 'N' };

function job(engine = {}, buffers = {}, rest = {}) {
  const usual = { source, parameters: { WG: [4, 8] }, derived: { TWICE: '2 * WG' } };
  return {
    problem: { N: 20 },
    buffers: { size: { value: ['N', 'WG'] }, x: array, y: { ...array, output: true }, ...buffers },
    engines: [engineWith({ ...usual, dispatches: [{ workgroups: ['ceil(N / WG)', 2] }], ...engine })],
    ...rest,
  };
}
const dispatch = (fields) => ({ dispatches: [{ workgroups: [1], ...fields }] });
const trialPlan = (given, limits) => planOf(given, { limits }).engines[0].kernel.plan([1], limits);

test('a config becomes a program that binds just what its entry point uses', () => {
  const { code, dispatches, locals } = trialPlan(job(), DEVICE).program;
  expect(code).toMatch(/override WG: u32 = 8;.*\* 16 \+ N;.*const N = 20;/s);
  const bindings = [
    { variable: 'size', buffer: 'size', group: 0, binding: 0, type: 'uniform' },
    { variable: 'x', buffer: 'x', group: 1, binding: 2, type: 'read-only-storage' },
    { variable: 'y', buffer: 'y', group: 0, binding: 3, type: 'storage' },
  ];
  expect(dispatches).toEqual([{ entryPoint: 'main', workgroups: [3, 2], bindings }]);
  expect([...Buffer.from(locals.size.source.base64, 'base64')]).toEqual([20, 0, 0, 0, 8, 0, 0, 0]);
});

test('a shipped kernel, posted again, is the same program', () => {
  const given = job(dispatch({ bind: { x: 'other' } }), { other: array, size: { value: [1, 2] } });
  const { source, dispatches } = shippedKernel(
    planOf(given).spec,
    { index: 0, blobs: new Map() },
    { engine: 'only', config: { WG: 8 } },
  );
  const again = planOf({ ...given, engines: [engineWith({ source, dispatches })] });
  expect(again.engines[0].example.program).toEqual(trialPlan(given, DEVICE).program);
});

test.each([
  ['/engines/0/source', 'unknown name "TWICE"', job({ derived: {} })],
  [
    '/engines/0/source',
    'Filled in',
    job({
      source: '{{S}}'.repeat(999),
      parameters: { S: ['s'.repeat(LIMITS.sourceCharacters)] },
      derived: {},
      ...dispatch(),
    }),
  ],
  ['/engines/0/restrictions/1', 'no config', job({ restrictions: ['WG > 4', 'WG < 8', 'WG > 0'] })],
  ['/engines/0/default/wg', 'Did you mean "WG"?', job({ default: { wg: 4 } })],
  ['/engines/0/dispatches/0/entryPoint', 'Did you mean "main"?', job(dispatch({ entryPoint: 'mian' }))],
  ['/engines/0/dispatches/0/entryPoint', 'several', job({ source: MAIN + MAIN.replace('main', 'other') })],
  ['/engines/0/dispatches/0/bind/x', 'no buffer', job(dispatch({ bind: { x: 'constructor' } }))],
  ['/engines/0/dispatches/0/bind/z', 'no variable', job(dispatch({ bind: { z: 'x' } }))],
  ['/buffers/unused', 'has no buffer', job({ source: source.replace('x[size.x]', 'unused[0]') })],
  ['/buffers/x/length', 'unknown name "WG"', job({}, { x: { ...array, length: 'WG' } })],
  ['/buffers/x/output', 'never checked', job({}, { x: { ...array, scratch: true, output: true } })],
  ['/buffers/x/lenght', 'Did you mean "length"?', job({}, { x: { type: 'u32', lenght: 1 } })],
  ['/only/0', 'no engine', job({}, {}, { only: ['other'] })],
])('a job is refused at %s: %s', (pointer, message, given) => {
  expect(refusal(() => planOf(given))).toEqual({ pointer, message: expect.stringContaining(message) });
});

test.each([
  ['maxComputeWorkgroupsPerDimension', 65_535, 65_536, job(dispatch({ workgroups: [1, 65_536] }))],
  ['maxStorageBufferBindingSize', 79, 80, job()],
  ['maxUniformBufferBindingSize', 4, 8, job()],
  ['maxBindGroups', 1, 2, job()],
  ['maxStorageBuffersPerShaderStage', 1, 2, job()],
  ['maxScratchBytes', 31, 32, job({}, { x: { type: 'u32', length: 'WG', scratch: true } }, { maxScratchBytes: 31 })],
])('a config over %s is unsupported', (limit, value, requested, given) => {
  const fault = { status: 'unsupported', detail: expect.objectContaining({ limit, value, requested }) };
  expect(() => trialPlan(given, { ...DEVICE, [limit]: value })).toThrow(expect.objectContaining(fault));
});

test.each(['floor(1 / WG)', 'N / WG', -1])('a dispatch of %s workgroups fails its trial', (count) => {
  const fault = { status: 'runtime-error', message: expect.stringContaining('whole number above 0') };
  expect(() => trialPlan(job(dispatch({ workgroups: [count] })), DEVICE)).toThrow(expect.objectContaining(fault));
});

test.each([
  ['baseline', [], job()],
  ['expected', [], job({}, { y: { ...array, expect: { constant: 1 } } })],
  ['reference', [], job({}, {}, { verify: { reference: { source: MAIN, ...dispatch() } } })],
  ['none', ['unverified'], job({}, { y: array })],
  ['baseline', ['unused-parameter'], job({ parameters: { WG: [4], IDLE: [1, 2] } })],
  ['baseline', ['default-outside-space'], job({ default: { WG: 5 } })],
])('verification is %s, with the warnings %j', (verification, codes, given) => {
  const result = planOf(given);
  expect([result.verification, result.warnings().map(({ code }) => code)]).toEqual([verification, codes]);
});
