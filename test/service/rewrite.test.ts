import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadJobFile } from '../../src/cli/job-file/load.js';
import { tune } from '../../src/library/index.js';
import { admit } from '../../src/plan/job/admit.js';
import { packagePath } from '../../src/util/package.js';
import { alone, auditWarnings } from '../support/audited.js';

const QUICK = { strategy: 'fixed-average', iterations: 1 };
const NO_BLOBS = { describe: async () => new Map() };

function matmul(changes = {}) {
  const job = JSON.parse(readFileSync(packagePath('bench/kernels/plain/matmul.json'), 'utf8'));
  return { ...job, problem: { N: 37 }, timing: QUICK, engines: [{ ...job.engines[0], ...changes }] };
}

/** Runs one rewritten config as the job's default, so that it is the winner and is audited. */
function only(job, config) {
  const [engine] = job.engines;
  return tune({
    ...job,
    defaultOnly: true,
    engines: [{ rewrite: true, ...engine, default: { ...engine.default, ...config } }],
  });
}

test('the original is the default, and the rewritten configs are checked against it', async () => {
  const { trials, best, warnings } = await tune({ ...matmul(), search: { maxTrials: 4 } });
  expect(trials.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok', 'ok']);
  expect(trials[0].config).toMatchObject({ rw_size_x: 8, rw_size_y: 8, rw_merge_x: 1, rw_specialise: 'none' });
  expect(trials.some(({ config }) => config.rw_merge_x > 1)).toBe(true);
  expect(best.speedup).toBeGreaterThan(0);
  expect(warnings.filter(({ code }) => /rewritten|unused|audit/.test(code))).toEqual([]);
});

test('a rewritten kernel and its grid can be posted again, and give what the original gives', async () => {
  const job = matmul();
  const tuned = await only(job, { rw_size_x: 16, rw_size_y: 4, rw_merge_x: 2, rw_merge_y: 4, rw_specialise: 'all' });
  expect([tuned.status, auditWarnings(tuned)]).toEqual(['succeeded', []]);
  const { source, dispatches } = tuned.kernel();
  expect(source).toMatch(/^\/\/ wgtune rewrote main: .*\n.*dispatch \(ceil\(x \/ 4\), ceil\(y \/ 2\), z\)/);
  expect(dispatches).toEqual([{ entryPoint: 'main', workgroups: [2, 3] }]);
  const { source: original, dispatches: grid } = job.engines[0];
  const verify = { reference: { source: original, dispatches: grid } };
  expect((await tune({ ...job, verify, engines: [{ name: 'again', source, dispatches }] })).status).toBe('succeeded');
});

test('a drop-in keeps its grid, and is right at a size that it was not tuned for', async () => {
  const job = matmul({ rewrite: 'drop-in' });
  const { source, dispatches } = (await only(job, { rw_merge_x: 4, rw_merge_y: 2, rw_specialise: 'all' })).kernel();
  expect(dispatches).toEqual([{ entryPoint: 'main', workgroups: [5, 5] }]);
  const { source: original, dispatches: grid } = job.engines[0];
  const other = { ...job, problem: { N: 50 }, verify: { reference: { source: original, dispatches: grid } } };
  expect((await tune({ ...other, engines: [{ name: 'again', source, dispatches: grid }] })).status).toBe('succeeded');
});

test('merged workgroups share the tiles that are the same in them, and pass the audit at a ragged size', async () => {
  const { job } = await loadJobFile(packagePath('bench/kernels/dense-gelu.yaml'));
  const tuned = await only(
    { ...job, problem: { M: 70, N: 50, K: 37 }, timing: QUICK },
    { rw_groups_x: 2, rw_groups_y: 2 },
  );
  expect([tuned.status, auditWarnings(tuned)]).toEqual(['succeeded', []]);
  const { source, dispatches, requires } = tuned.kernel();
  expect(source).toMatch(/^\/\/ wgtune rewrote main: 2 x 2 workgroups merged into each/);
  expect([source.match(/var<workgroup>/g).length, dispatches[0].workgroups]).toEqual([2 + 2, [2, 3]]);
  expect(requires.limits).toEqual({});
});

test('dispatches of one entry point each keep their own grid and overrides', async () => {
  const job = alone('y[i] += x[i] * STEP;', { header: 'override STEP: u32;', workgroups: 7 });
  job.buffers.y.expect = { expression: '(3 * i + 1) * ((i < 48 ? 2 : 0) + (i < 80 ? 2 : 0) + 5)' };
  job.engines[0].dispatches = [
    { workgroups: [3], overrides: { STEP: 2 } },
    { workgroups: [5], overrides: { STEP: 2 } },
    { workgroups: [7], overrides: { STEP: 5 } },
  ];
  const tuned = await only(job, { rw_main_merge_x: 4, rw_main_2_size_x: 64 });
  expect([tuned.status, auditWarnings(tuned)]).toEqual(['succeeded', []]);
  const { source, dispatches } = tuned.kernel();
  expect(dispatches.map(({ workgroups }) => workgroups)).toEqual([[1], [2], [2]]);
  expect((await tune({ ...job, engines: [{ name: 'again', source, dispatches }] })).status).toBe('succeeded');
});

test('the job says which transforms leave a kernel alone, and why', async () => {
  const job = alone('shared_x[l] = x[i]; workgroupBarrier(); y[i] = shared_x[15 - l];', {
    header: 'var<workgroup> shared_x: array<u32, 16>;',
  });
  const { warnings } = await only(job, {});
  expect(warnings.filter(({ code }) => code === 'not-rewritten').map(({ message }) => message)).toEqual([
    expect.stringMatching(/cannot change the workgroup's shape or merge threads in "main".*"shared_x"/),
  ]);
});

test("the rewriter's parameters join the job's own, whose shape it leaves to them", async () => {
  const own = {
    parameters: { WG: [8, 16] },
    workgroupSize: ['WG', 8],
    dispatches: [{ workgroups: ['ceil(N / WG)', 'ceil(N / 8)'] }],
  };
  const stored = await admit(matmul(own), NO_BLOBS);
  const [engine] = stored.engines;
  expect(Object.keys(engine.parameters)).toEqual(expect.arrayContaining(['WG', 'rw_merge_x', 'rw_unroll']));
  expect([engine.parameters.rw_size_x, engine.default, stored.search.patience]).toEqual([undefined, undefined, 120]);
  expect(await admit(structuredClone(stored), NO_BLOBS)).toEqual(stored);
});

test('a misspelt parameter of the rewriter is refused, but not one that this kernel has no use for', async () => {
  const message = expect.stringContaining('The rewriter has no parameter "rw_unrol". Did you mean "rw_unroll"?');
  await expect(admit(matmul({ parameters: { rw_unrol: [2] } }), NO_BLOBS)).rejects.toMatchObject({
    errors: [{ pointer: '/engines/0/parameters/rw_unrol', message }],
  });
  const { engines } = await admit(matmul({ parameters: { rw_groups_z: [2] } }), NO_BLOBS);
  expect(engines[0].parameters.rw_groups_z).toEqual([2]);
});

test("a job may narrow the rewriter's values, but not add to them", async () => {
  const narrowed = await admit(matmul({ parameters: { rw_merge_x: [4] } }), NO_BLOBS);
  expect(narrowed.engines[0].parameters.rw_merge_x).toEqual([1, 4]);
  await expect(admit(matmul({ parameters: { rw_merge_x: [1e9] } }), NO_BLOBS)).rejects.toMatchObject({
    errors: [{ pointer: '/engines/0/parameters/rw_merge_x', message: expect.stringContaining('[1,2,4,8]') }],
  });
});

test('a rewrite is compared with an original that computes NaNs', async () => {
  const job = alone('f[i] = bitcast<f32>(select(0x7fc00000u, 0u, x[i] % 2u == 0u)); y[i] = 1u;', {
    header: '@group(0) @binding(2) var<storage, read_write> f: array<f32>;',
    buffers: { f: { type: 'f32', length: 16, expect: { values: Array(8).fill(['NaN', 0]).flat() } } },
  });
  const tuned = await only(job, { rw_merge_x: 2 });
  expect([tuned.status, auditWarnings(tuned)]).toEqual(['succeeded', []]);
});

test("a rewrite has its original's race, even where it is too long to be watched whole", async () => {
  const body = `var sum = 0u;
    for (var t = 0u; t < 2u; t++) {
      tile[l] = x[l + t]; workgroupBarrier();
      for (var k = 0u; k < 16u; k++) { sum += tile[k] * x[(i + k) % 128u]; }
      workgroupBarrier();
    }
    if (l == 0u) { scale = x[i]; }
    y[i] = sum * scale;`;
  const job = alone(body, { header: 'var<workgroup> tile: array<u32, 16>; var<workgroup> scale: u32;', workgroups: 8 });
  const { best } = await only(job, { rw_groups_x: 4, rw_unroll: 4 });
  const message = expect.stringMatching(/Line 1[12] races with another invocation on "scale"/);
  expect(best.audit.warnings).toEqual([{ code: 'unstable', message }]);
});

describe('other data', () => {
  const withFloats = (body, expression) =>
    alone(body, {
      header: '@group(0) @binding(2) var<storage> f: array<f32>;',
      buffers: { f: { type: 'f32', length: 64, fill: { expression } } },
      workgroups: 4,
    });

  test('is not made of floats that may be links', async () => {
    const job = withFloats('for (var at = i; at < 64u; at = u32(f[at])) { y[i] += x[at]; }', 'i + 1');
    const tuned = await only({ ...job, timing: { ...QUICK, timeoutSeconds: 20 } }, { rw_merge_x: 2 });
    expect([tuned.status, auditWarnings(tuned)]).toEqual(['succeeded', []]);
  });

  test('does not count against a rewrite where the original races on it', async () => {
    const job = withFloats('y[select(i / 3u, i, u32(f[i]) == i)] = x[i];', 'i');
    const { best } = await only(job, { rw_merge_x: 4 });
    const message = expect.stringContaining('the original has a race');
    expect(best.audit.warnings).toEqual([{ code: 'audit-incomplete', message }]);
  });
});
