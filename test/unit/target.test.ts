import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isWithin, requirementsOf } from '../../src/plan/target/requirements.js';
import { DEFAULT_LIMITS } from '../../src/spec/job/target-spec.js';
import { LIMIT_NAMES } from '../../src/spec/results/device.js';
import { fallbacksIn } from '../../src/tuner/results/fallbacks.js';
import { requirementWarnings } from '../../src/tuner/results/requirement-warnings.js';
import { engineWith, MAIN, planOf, refusal, SEEDED } from './jobs.js';

const ROOMY = Object.fromEntries(LIMIT_NAMES.map((name) => [name, name.startsWith('min') ? 16 : 2 ** 31]));
const NOTHING = { limits: {}, features: [] };
const requiresOf = (job) => requirementsOf(planOf(job, { limits: ROOMY }).engines[0].example.needs());

test('large buffers, grids and bind groups are required', () => {
  const source = `@group(4) @binding(1000) var<storage> x: array<f32>; @group(0) @binding(0) var<uniform> u: array<vec4f, 4097>;
    @compute @workgroup_size(1) fn main() { _ = x[0] + u[0].x; }`;
  const buffers = { x: { type: 'f32', length: 2 ** 26 + 1 }, u: { type: 'f32', length: 4 * 4097 } };
  expect(
    requiresOf({ buffers, engines: [engineWith({ source, dispatches: [{ workgroups: [1, 65_536] }] })] }).limits,
  ).toEqual({
    maxBindGroups: 5,
    maxBindingsPerBindGroup: 1001,
    maxBufferSize: 2 ** 28 + 4,
    maxStorageBufferBindingSize: 2 ** 28 + 4,
    maxUniformBufferBindingSize: 65_552,
    maxComputeWorkgroupsPerDimension: 65_536,
  });
});

test('a size that cannot be read is said to be unknown', () => {
  const source = 'var<workgroup> t: array<some_new_type, 8>; @compute @workgroup_size(1) fn main() { _ = t[0]; }';
  const requires = requiresOf({ engines: [engineWith({ source })] });
  expect(requires).toEqual({ ...NOTHING, unknown: ['maxComputeWorkgroupStorageSize'] });
  expect(requirementWarnings({ best: { requires } }, 'default')).toMatchObject([{ code: 'unknown-requirements' }]);
});

test('expressions see the stricter of the target and the device', () => {
  const names = [
    'maxComputeWorkgroupSizeX',
    'maxComputeWorkgroupSizeY',
    'maxBindGroups',
    'minStorageBufferOffsetAlignment',
    'subgroupMatrixSize',
  ];
  const engines = [engineWith({ dispatches: names.map((name) => ({ workgroups: [`1 + limits.${name}`] })) })];
  const target = { limits: { maxComputeWorkgroupSizeX: 128, maxBindGroups: 9 } };
  const { program } = planOf({ engines, target }, { limits: { ...ROOMY, maxBindGroups: 6 } }).engines[0].example;
  expect(program.dispatches.map(({ workgroups }) => workgroups[0] - 1)).toEqual([128, 256, 6, 256, 0]);
});

test('a target may lie under the defaults, and a feature brings those that it implies', () => {
  const draft = (source, target) => () =>
    planOf({ engines: [engineWith({ source })], target }, { limits: ROOMY }).engines[0].kernel.draftTrial([]);
  const wide = MAIN.replace('(1)', '(16, 16)');
  expect(draft(wide, { limits: { maxComputeInvocationsPerWorkgroup: 128 } })).toThrow(
    'maxComputeInvocationsPerWorkgroup (128)',
  );
  expect(draft(wide, { limits: DEFAULT_LIMITS })).not.toThrow();
  expect(draft(`enable subgroups; ${MAIN}`, 'default')).toThrow('feature subgroups');
  expect(draft(`enable subgroups; ${MAIN}`, { features: ['subgroup-size-control'] })).not.toThrow();
});

test.each([
  [
    { limits: { maxComputeWorkgroupStorage: 1 } },
    '/target/limits/maxComputeWorkgroupStorage',
    '"maxComputeWorkgroupStorageSize"',
  ],
  [{ features: ['subgroups', 'f16'] }, '/target/features/1', '"shader-f16"'],
  [{ limit: {} }, '/target/limit', '"limits"'],
  [{ limits: { maxBindGroups: -1 } }, '/target/limits/maxBindGroups', '0'],
  ['defaults', '/target', '"default"'],
])('the target %j is refused', (target, pointer, advice) => {
  expect(refusal(() => planOf({ target }))).toEqual({ pointer, message: expect.stringContaining(advice) });
});

test('each device finds its fastest config among the fallbacks, and a plain one does so whatever the bound', () => {
  const requirements = (most: number) =>
    fc.record({
      limits: fc.record({ a: fc.integer({ min: 1, max: most }) }, { requiredKeys: [] }),
      features: fc.subarray(['f']),
    });
  const agrees = (all, device) => {
    const ranked = all.map((requires) => ({ trial: { status: 'ok', requires } }));
    const fallbacks = fallbacksIn({ ranking: { winner: ranked[0], ranked } });
    const fits = ({ trial }) => isWithin(trial.requires, device);
    expect([ranked[0], ...fallbacks].find(fits)).toBe(ranked.find(fits));
    return fallbacks;
  };
  fc.assert(
    fc.property(fc.array(requirements(3), { minLength: 1 }), requirements(3), (...given) => void agrees(...given)),
    SEEDED,
  );
  const falling = Array.from({ length: 30 }, (_, index) => ({ limits: { a: 99 - index }, features: ['f'] }));
  const all = [...falling, { limits: {}, features: ['f'] }, { limits: { a: 5 }, features: [] }, NOTHING, NOTHING];
  for (const device of all.slice(-4)) expect(agrees(all, device)).toHaveLength(8);
});
