import { describe, expect, test } from 'vitest';
import { formatReport } from '../../src/cli/tune/report.js';
import type { BufferSpec } from '../../src/spec/job/buffer-spec.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { FailureGroup } from '../../src/spec/results/lookups.js';
import { jobFile } from '../support/jobs.js';
import { statusBy, tally, trialOf, warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

const timing = { strategy: 'fixed-average', iterations: 1 } as const;
const check = (name: string, changes: Partial<JobSpec> = {}) =>
  service.run({ ...jobFile(`checks/${name}`), timing, ...changes });

/** Runs each body for `i` from 0 to 63, on a variable `y` of a type. The first engine is the default. */
function run(type: string, y: BufferSpec, bodies: Record<string, string>, header = '') {
  const engines = Object.entries(bodies).map(([name, body], index) => ({
    name,
    source: `${header}
@group(0) @binding(0) var${y.texture ? '' : '<storage, read_write>'} y: ${type};
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) { let x = f32(i); ${body} }`,
    dispatches: [{ workgroups: [1] }],
    ...(index === 0 && { default: {} }),
  }));
  const buffers = { y: { output: true, ...y } };
  return service.run({ name: 'comparison', buffers, engines, timing, verify: { audit: false } });
}

describe('structs', () => {
  test('integers among floats must be equal, and the error names the member', async () => {
    const { trials } = await check('struct-mixed-output');
    expect(statusBy('SHIFT', trials)).toEqual({ 1: 'ok', 5000: 'wrong-result' });
    const { error } = trials.find(({ config }) => config.SHIFT === 5000);
    expect(error).toMatchObject({ cause: 'mismatch', member: 'owner', index: 3, got: 5000, want: 1, maxError: 4999 });
    expect(error.message).toContain('items[0].owner');
  });

  test('a negative integer is no NaN', async () => {
    expect(tally((await check('struct-negative-int')).trials)).toEqual({ 'k ok': 1 });
  });

  test('nested members after a header each have their own rule, in a buffer of words', async () => {
    const header = `struct Inner { m: mat3x3f, id: i32 }
struct Item { weight: f32, inner: array<Inner, 2> }
struct List { count: atomic<u32>, items: array<Item> }`;
    const write = (scale: string, id: string) => `atomicAdd(&y.count, 1u); y.items[i].weight = (x + 1.5) * ${scale};
y.items[i].inner[1].m[2] = vec3f(x); y.items[i].inner[1].id = ${id};`;
    const bodies = { first: write('1', '-3'), rounded: write('1.00001', '-3'), id: write('1', '2 - i32(i != 9) * 5') };
    const { trials } = await run('List', { type: 'u32', length: 4 + 64 * 36 }, bodies, header);
    expect(tally(trials)).toEqual({ 'first ok': 1, 'rounded ok': 1, 'id wrong-result': 1 });
    expect(trialOf(trials, 'id').error).toMatchObject({ member: 'items.inner.id', mismatches: 1, maxError: 5 });
    expect(trialOf(trials, 'id').error.message).toMatch(/^y\.items\[9\]\.inner\[1\]\.id is 2, but should be -3\./);
  });

  test('halves and words lie side by side', async () => {
    const header = 'enable f16; struct S { a: f16, id: u32, b: vec3h }';
    const write = (b: string, id = 'i') => `y[i] = S(f16(x), ${id}, vec3h(1, 2, ${b}));`;
    const bodies = { first: write('3'), near: write('3.01'), b: write('4'), id: write('3', 'i + 0x10000') };
    const { trials } = await run('array<S>', { type: 'f16', length: 8 * 64 }, bodies, header);
    const errors = [undefined, undefined, { member: 'b', index: 6, got: 4 }, { member: 'id', index: 2, got: 0x10000 }];
    const expected = service.device.features.includes('shader-f16')
      ? errors
      : errors.map(() => ({ feature: 'shader-f16' }));
    expect(Object.keys(bodies).map((name) => trialOf(trials, name).error)).toMatchObject(expected);
  });

  test('padding is left out', async () => {
    const y = { type: 'f32', length: 256, expect: { expression: 'i % 4 == 3 ? 99 : 1 + i // 4' } } as const;
    const { trials } = await run('array<vec3f>', y, {
      right: 'y[i] = vec3f(x + 1);',
      z: 'y[i] = vec3f(x + 1, x + 1, 0);',
    });
    expect(trialOf(trials, 'right').status).toBe('ok');
    expect(trialOf(trials, 'z').error).toMatchObject({ index: 2, mismatches: 64 });
  });

  test('a fill and an expect give each member a number of its own type', async () => {
    const y = { type: 'u32', length: 128, fill: { expression: 'i % 2 ? -i : i / 4' }, atol: 0.01 } as const;
    const expected = { expression: 'i % 2 ? -2 * i : i / 4 + 0.005' };
    const header = 'struct Node { weight: f32, parent: i32 }';
    const { trials } = await run('array<Node>', { ...y, expect: expected }, { twice: 'y[i].parent *= 2;' }, header);
    expect(tally(trials)).toEqual({ 'twice ok': 1 });
  });
});

describe('default tolerances', () => {
  const { engines, ...splitK } = jobFile('checks/split-k-near-zero');

  test('pass a long sum in any order, but not with a term dropped, and stated ones stay as they are', async () => {
    const source = (engines[0].source as string[]).join('\n').replace('= total;', '= total - a[id.x * K + 7] * b[7];');
    const dropped = { ...engines[0], name: 'dropped', source, parameters: { SPLIT: [4] }, default: undefined };
    const { trials } = await service.run({ ...splitK, timing, engines: [...engines, dropped] });
    expect(tally(trials)).toEqual({ 'k ok': 4, 'dropped wrong-result': 1 });
    const stated = await check('split-k-near-zero', { verify: { atol: 1e-5, rtol: 1e-4 } });
    expect(tally(stated.trials)['k wrong-result']).toBeGreaterThan(0);
  });

  test('refuse small values that are lost beside huge ones', async () => {
    const beside = (small: string, every: number) =>
      `y[i] = select(1e6 * sin(x + 1) + 0.25, ${small}, i % ${every} == 5);`;
    for (const [every, small] of [
      [8, '0.4'],
      [64, '0.0'],
    ] as const) {
      const bodies = { right: beside('0.5', every), lost: beside(small, every) };
      const { trials } = await run('array<f32>', { type: 'f32', length: 64 }, bodies);
      expect(tally(trials)).toEqual({ 'right ok': 1, 'lost wrong-result': 1 });
    }
  });
});

describe('NaNs', () => {
  test('that a fill left pass', async () => {
    const { job, trials } = await check('nan-poison-unwritten');
    expect([tally(trials), warningCodes(job).includes('weak-check')]).toEqual([{ 'k ok': 2 }, false]);
  });

  test('that a kernel computed do not, even beside those', async () => {
    const y = { type: 'f32', length: 64, fill: { expression: 'i < 8 ? sqrt(-1) : 0' } } as const;
    const bodies = { nan: 'y[i] += y[0] * f32(i >= 60);', right: 'if (i >= 8) { y[i] = x; }', all: 'y[i] = x;' };
    const { trials } = await run('array<f32>', y, bodies);
    expect(tally(trials)).toEqual({ 'nan wrong-result': 1, 'right ok': 1, 'all wrong-result': 1 });
    expect(trialOf(trials, 'nan').error).toMatchObject({ index: 8, got: 'NaN', maxError: 'Infinity' });
  });
});

describe('unordered outputs', () => {
  test('pass in any order', async () => {
    expect(tally((await check('unordered-append')).trials)).toEqual({ 'k ok': 4 });
  });

  test('keep each struct whole, and the count before them in its place', async () => {
    const header = 'struct Hit { at: vec2f, id: u32 } struct Hits { count: u32, hits: array<Hit> }';
    const write = (place: string, at: string, id = 'i', count = 64) =>
      `y.count = ${count}; y.hits[${place}] = Hit(vec2f(${at}, x + 1), ${id} % 4);`;
    const { trials } = await run(
      'Hits',
      { type: 'f32', length: 2 + 64 * 4, unordered: true },
      {
        first: write('i', '1 + x * 1e-6'),
        shuffled: write('i * 5 % 64', '1 - x * 1e-7'),
        torn: write('63 - i', '1', '(i + 1)'),
        count: write('63 - i', '1', 'i', 63),
      },
      header,
    );
    expect(tally(trials)).toEqual({ 'first ok': 1, 'shuffled ok': 1, 'torn wrong-result': 1, 'count wrong-result': 1 });
    expect(trialOf(trials, 'count').error).toMatchObject({ cause: 'mismatch', member: 'count', got: 63 });
  });

  test('count each repeat, and keep vectors whole', async () => {
    const y = { type: 'u32', length: 128, unordered: true, expect: { expression: 'i % 2 ? 7 : i // 4' } } as const;
    const { trials } = await run('array<vec2u>', y, {
      right: 'y[63 - i] = vec2u(i / 2, 7);',
      repeated: 'y[i] = vec2u(select(i / 2, 5, i == 0), 7);',
      swapped: 'y[i] = vec2u(7, i / 2);',
    });
    expect(tally(trials)).toEqual({ 'right ok': 1, 'repeated wrong-result': 1, 'swapped wrong-result': 1 });
    expect(trialOf(trials, 'repeated').error).toMatchObject({ got: 5, want: 0, mismatches: 1 });
  });
});

test('weak-check, where most of an output is never written, but not where it is written with zeros', async () => {
  const { job } = await check('hardly-written');
  expect(job.warnings.find(({ code }) => code === 'weak-check').message).toContain('128 of the 1048576');
  const sparse = await run('array<f32>', { type: 'f32', length: 64 }, { mask: 'y[i] = f32(i == 3);' });
  expect(warningCodes(sparse.job)).not.toContain('weak-check');
});

test.each([
  ['i < 8', true],
  ['true', false],
])('a dark texture that is written where %s has a weak check: %s', async (condition, isWeak) => {
  const texture = { format: 'rgba8unorm', size: [8, 8] } as BufferSpec['texture'];
  const body = `if (${condition}) { textureStore(y, vec2u(i % 8, i / 8), vec4f(f32(i < 8))); }`;
  const { job } = await run('texture_storage_2d<rgba8unorm, write>', { texture }, { body });
  expect([job.status, warningCodes(job).includes('weak-check')]).toEqual(['succeeded', isWeak]);
});

test('configs that agree outvote a lone first one, and posting that again measures nothing', async () => {
  const { job, trials } = await check('first-config-wrong');
  const statuses = { 64: 'wrong-result', 4: 'ok', 10: 'ok', 20: 'ok', 50: 'ok' };
  expect(statusBy('WG', trials)).toEqual(statuses);
  expect(trials[0].error).toMatchObject({ index: 64, got: 0, want: 65, mismatches: 36 });
  expect(warningCodes(job)).toContain('baseline-outvoted');
  const { body: best } = await service.http.get('/v1/best?name=first-config-wrong').expect(200);
  expect(best.config).toEqual(job.best.config);
  const again = await check('first-config-wrong');
  expect(statusBy('WG', again.trials)).toEqual(statuses);
  expect(again.job).toMatchObject({ compiles: 0, progress: { reused: 5 } });
});

test('near misses are told apart from far ones, with a tolerance that does pass', async () => {
  const { job } = await check('near-and-far-misses');
  const groups = await service.list(`/v1/jobs/${job.id}/failures?group=cause`, FailureGroup);
  const small = expect.closeTo(0.0005, 6);
  expect(groups).toMatchObject([
    { count: 3, maxErrors: { least: small, most: small }, passingTolerance: { atol: 0.00051, rtol: 0.00051 } },
    { count: 1, maxErrors: { most: 49 }, example: { error: { maxError: 49 } } },
  ]);
  expect(groups[1].passingTolerance).toBeUndefined();
  expect(formatReport(job, [], groups)).toMatch(/All would pass with an atol of 0.00051.*largest error is 49\./s);
  for (const [field, value] of Object.entries(groups[0].passingTolerance)) {
    const { trials } = await check('near-and-far-misses', { verify: { [field]: value } });
    expect(tally(trials)).toEqual({ 'k ok': 3, 'k wrong-result': 1 });
  }
});
