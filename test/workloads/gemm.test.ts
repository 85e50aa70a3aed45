import { expect, test } from 'vitest';
import { JobSpec } from '../../src/spec/job/job-spec.js';
import { Random } from '../../src/util/random.js';
import { problemOf, tally } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
const ONCE = { strategy: 'fixed-average', iterations: 1, warmupIterations: 0 };

/** A software adapter takes seconds to compile a large tile, so these tests keep to the smallest ones. */
const SMALL = {
  tiled: 'TM * TN * BK <= 256',
  'split-k': 'TM * TN * BK <= 256',
  skinny: 'NARROW * WIDE <= 32',
  'subgroup-matrix': 'FM * FN * BK <= 64',
};

async function specOf(fields) {
  const { id } = await service.post({ workload: { name: 'gemm', ...fields }, device: 'none that exists' });
  const { device: _, ...spec } = await service.get(`/v1/jobs/${id}/spec`, JobSpec);
  await service.http.delete(`/v1/jobs/${id}`);
  return spec;
}

/** Tries `each` random configs of every engine. */
async function tryEngines(fields, each = 1) {
  const spec = await specOf(fields);
  const engines = spec.engines.map((engine) => ({
    ...engine,
    restrictions: [...engine.restrictions, SMALL[engine.name]],
  }));
  const search = { strategy: 'random', maxTrials: each * engines.length, seed: fields.m, warmStart: false };
  return service.run({ ...spec, engines, search, timing: ONCE });
}

const hasF16 = () => service.device.features.includes('shader-f16');
const random = new Random(4);
const LAYOUTS = Array.from({ length: 8 }, (_, bits) => {
  // Sizes are multiples of 8 or not, and lines padded or not, by turns, so that vector and scalar paths both run.
  const size = (least) => (bits % 3 === 0 ? 8 * (least / 8 + random.below(6)) : least + random.below(50));
  const [m, n, k] = [size(8), size(8), size(64)];
  const padded = bits % 2 === 1 ? { lda: 128 + bits, ldb: 136, ldc: 80 } : {};
  const flags = { transA: !!(bits & 1), transB: !!(bits & 2), transC: !!(bits & 4), columnMajor: bits % 3 === 1 };
  return { m, n, k, ...flags, ...padded, alpha: bits ? -1.5 : 1, beta: bits % 4 < 2 ? 0 : 0.5 };
});

test.each([...LAYOUTS, { m: 1, n: 1, k: 65 }])('every f32 engine is right for %j', async (fields) => {
  expect(tally((await tryEngines(fields)).trials)).toEqual({ 'tiled ok': 1, 'split-k ok': 1, 'skinny ok': 1 });
});

test.each([0, 1, 3, 6].map((index) => LAYOUTS[index]))(
  'every f16 engine is right, or unsupported, for %j',
  async (fields) => {
    const { trials } = await tryEngines({ ...fields, type: 'f16' });
    const usable = (engine) =>
      hasF16() && (engine !== 'subgroup-matrix' || service.device.limits.subgroupMatrixSize > 0);
    expect(trials.filter(({ engine, status }) => status !== (usable(engine) ? 'ok' : 'unsupported'))).toEqual([]);
    expect(new Set(trials.map(({ engine }) => engine)).size).toBe(4);
  },
);

test.each([
  [
    'drops the last of k',
    { m: 6, n: 6, k: 9 },
    'let k = (group.z',
    'if (step == 0u && depth == 2u) { continue; } let k = (group.z',
  ],
  ['reads C under beta 0', { m: 4, n: 4, k: 4 }, 'vec4<T>(scaled);', 'vec4<T>(scaled) + 1e-30 * c[at];'],
  ['writes the padding', { m: 4, n: 5, k: 4, ldc: 9 }, 'if (col + {{e}}u < {{N}}u)', 'if (true)'],
  ['skips the last row of a sampled C', { m: 4, n: 300_000, k: 4 }, 'row >= {{M}}u ||', 'row + 1u >= {{M}}u ||'],
])('the check catches a kernel that %s', async (_, fields, right, wrong) => {
  const spec = await specOf(fields);
  const skinny = spec.engines.find(({ name }) => name === 'skinny');
  const source = skinny.source.map((line) => line.replace(right, wrong));
  expect(source).not.toEqual(skinny.source);
  const { trials } = await service.run({
    ...spec,
    engines: [{ ...skinny, source }],
    search: { strategy: 'exhaustive', maxTrials: 1 },
  });
  expect(trials).toMatchObject([{ status: 'wrong-result', error: { buffer: 'c' } }]);
});

test("the suite has DeepBench's shapes as cases, and goes on past one that is too large", async () => {
  const spec = await specOf({ suite: 'deepbench' });
  expect(spec.cases).toHaveLength(248);
  expect({ ...spec.problem, ...spec.cases[0] }).toMatchObject({
    m: 1760,
    n: 16,
    k: 1760,
    columnMajor: true,
    lda: 1760,
  });
  const tooLarge = { ...spec.cases[0], m: 2 ** 20, lda: 2 ** 20, ldc: 2 ** 20 };
  const smallest = spec.cases.find(({ m, n, k }) => m * n * k < 200_000);
  const { job } = await service.run({
    ...spec,
    cases: [tooLarge, smallest],
    only: ['skinny'],
    search: { maxTrials: 1 },
    timing: ONCE,
  });
  expect(job.cases).toMatchObject([{ error: { code: 'no-ok-trial' } }, { best: { engine: 'skinny' } }]);
});

test.each([
  [{ m: 4, n: 4 }, '/workload/k'],
  [{ m: 4, n: 4, k: 8, lda: 4 }, '/workload/lda'],
  [{ m: 4, n: 4, k: 4, transa: true }, '/workload/transa'],
  [{ suite: 'deepbench', m: 4 }, '/workload/m'],
])('%j is refused', async (fields, pointer) => {
  expect(problemOf(await service.send({ workload: { name: 'gemm', ...fields } }), 400).errors?.[0]?.pointer).toBe(
    pointer,
  );
});

test('the workload is listed with its schema', async () => {
  const { items } = (await service.http.get('/v1/workloads')).body;
  expect(items.find(({ name }) => name === 'gemm').schema.properties).toHaveProperty('transA');
});

test.each([
  [1, 1, 65_536],
  [512, 16, 500_000],
  [32_768, 1, 65_536],
  [181, 181, 70_001],
])('the deep shape %i x %i x %i has configs in each of its engines, which all split k', async (m, n, k) => {
  const { engines } = await specOf({ m, n, k });
  expect(engines.map(({ name }) => name)).toEqual(Math.min(m, n) <= 128 ? ['split-k', 'skinny'] : ['split-k']);
});

test('the deepest splits are right', async () => {
  const { trials } = await tryEngines({ m: 3, n: 2, k: 65_600 });
  expect(tally(trials)).toEqual({ 'split-k ok': 1, 'skinny ok': 1 });
});
