import { readdir, symlink } from 'node:fs/promises';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import type { Job } from '../../src/spec/results/job.js';
import { eventually } from '../support/command.js';
import { Project } from '../support/project.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

const KERNEL = `#include "lib/factor.wgsl"
#ifdef NEVER
#include "missing.wgsl"
#endif
@group(0) @binding(0) var<storage, read> x: array<f32>;
@group(0) @binding(1) var<storage, read_write> y: array<f32>;
@compute @workgroup_size(WG)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < N) { y[id.x] = factor() * x[id.x]; }
}
`;
const JOB = `$schema: job.schema.json
name: scale
problem: {N: 4}
buffers:
  x: {type: f32, length: N, fill: {file: data/x.bin}}
  y: {type: f32, length: N, expect: {expression: 2 * (i + 1)}}
engines:
  - name: plain
    source: shaders/scale.wgsl
    parameters: {WG: [2, 4]}
    dispatches:
      - workgroups: [ceil(N / WG)]
timing: {strategy: fixed-average, iterations: 3}
`;
const IN_MEMORY = JOB.replace('{file: data/x.bin}', '{expression: i + 1}');

const floats = (...values: number[]): Buffer => Buffer.from(Float32Array.from(values).buffer);

function npy(...values: number[]): Buffer {
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${values.length},), }`.padEnd(117);
  return Buffer.concat([Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header}\n`, 'latin1'), floats(...values)]);
}

function scale(changes: Record<string, string | Uint8Array> = {}, url = service.url): Promise<Project> {
  const files = {
    'job.yaml': JOB,
    'data/x.bin': floats(1, 2, 3, 4),
    'shaders/scale.wgsl': KERNEL,
    'shaders/lib/factor.wgsl': '#include "../two.wgsl"\nfn factor() -> f32 { return TWO; }',
    'shaders/two.wgsl': '#define TWO 2.0',
  };
  return Project.with({ ...files, ...changes }, { WGTUNE_URL: url });
}

test('sources, includes and data are read from paths, and --out writes the winner', async () => {
  const project = await scale();
  const { code, stdout } = await project.run('tune', './job.yaml', '--json', '--out', './out/tuned.wgsl');
  expect(code).toBe(0);
  const job: Job = JSON.parse(stdout);
  expect(job).toMatchObject({ verification: 'expected', progress: { done: 2, failed: 0 } });
  expect(await project.read('out/tuned.wgsl')).toContain(`@workgroup_size(${job.best?.config.WG})`);
});

test.each([
  ['ceil(N / WG)', 'max(1, ceil(N / WG))', 'so put it in quotes'],
  ['ceil(N / WG)', 'N > 1 ? 2 : 1', 'so put it in quotes'],
  ['parameters:', 'params:', 'Did you mean "parameters"?'],
])('a job with %s written as %s gets advice', async (right, wrong, advice) => {
  const { code, stderr } = await (await scale({ 'job.yaml': JOB.replace(right, wrong) })).run('tune', './job.yaml');
  expect([code, stderr]).toEqual([2, expect.stringContaining(advice)]);
});

test('--temporary says where it cannot be kept to', async () => {
  const project = await scale();
  const served = await project.run('tune', './job.yaml', '--temporary', '--url', service.url);
  expect([served.code, served.stderr]).toEqual([0, expect.stringContaining('--temporary has no effect')]);
  const compared = await project.run('tune', './job.yaml', '--temporary', '--compare', 'latest');
  expect(compared).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('needs the store') });
});

test('a .npy file is read as an array, and JSON may have comments', async () => {
  const json = JSON.stringify(parse(JOB.replace('x.bin', 'x.npy')));
  const project = await scale({ 'job.json': `\uFEFF// A comment\r\n${json}`, 'data/x.npy': npy(1, 2, 3, 4) });
  expect((await project.run('tune', './job.json')).code).toBe(0);
});

test("a sparse workload's matrix is a file", async () => {
  const project = await scale({
    'job.yaml': 'workload: {name: sparse-preconditioner, matrix: {file: a.mtx}}\nsearch: {maxTrials: 1}',
    'a.mtx': '%%MatrixMarket matrix coordinate real general\n2 2 3\n1 1 4\n2 1 1\n2 2 5\n',
  });
  const { code, stdout } = await project.run('tune', './job.yaml', '--json', '--out', './out/a.wgsl');
  expect(code).toBe(0);
  const names = (JSON.parse(stdout) as Job).parts?.map(({ name }) => `a.${name}.wgsl`);
  expect((await readdir(project.path('out'))).sort()).toEqual(names?.sort());

  await project.write('a.mtx', '2 2 1\n1 1 4\n');
  expect((await project.run('tune', './job.yaml')).stderr).toMatch(/job\.yaml:1:50: .*a\.mtx: Line 1: /);
});

test('-I finds an include elsewhere, and a failure names its file and line without driving the terminal', async () => {
  const project = await scale({
    'shaders/lib/factor.wgsl': '#include <vendor.wgsl>',
    'third-party/vendor.wgsl': '\nfn factor() -> f32 { return nothing; } // \x1b[2J',
  });
  const { code, stdout } = await project.run('tune', './job.yaml', '-I', './third-party');
  expect(code).toBe(1);
  expect(stdout).toMatch(/compile-error, and 1 like it\n.*vendor\.wgsl:2:29: fn factor/s);
  expect(stdout).not.toContain('\x1b');
});

test.each([
  ['a misspelt field', 'parameters:', 'paramters:', /job\.yaml:10:5: \/engines\/0\/paramters: .*"parameters"/],
  ['an unknown name', 'N / WG', 'M / WG', /job\.yaml:12:22: .*"M"/],
  ['a missing source', 'scale.wgsl', 'scal.wgsl', /job\.yaml:9:5: .*scal\.wgsl: no such file/],
  ['missing data', 'x.bin', 'z.bin', /job\.yaml:5:36: .*z\.bin: no such file/],
  ['broken YAML', '  y: {', '\ty: {', /job\.yaml:6:1: This is not valid YAML/],
  ['a tag where an expression is meant', 'name: plain', 'name: !plain', /job\.yaml:8:11: .*Quote/],
])('%s is refused with its place in the job file', async (_, from, to, message) => {
  const { code, stderr } = await (await scale({ 'job.yaml': JOB.replace(from, to) })).run('tune', './job.yaml');
  expect(stderr).toMatch(message);
  expect(code).toBe(2);
});

test('two files that would be included under one name are refused', async () => {
  const project = await scale({
    'shaders/two.wgsl': '#include "../util.wgsl"\n#include "util.wgsl"',
    'util.wgsl': '// One',
    'vendor/util.wgsl': '// Another',
  });
  expect((await project.run('tune', './job.yaml', '-I', './vendor')).stderr).toMatch(/Two files are included as util/);
});

test('--out never overwrites what the job reads', async () => {
  const project = await scale();
  await symlink(project.path('shaders/scale.wgsl'), project.path('link.wgsl'));
  for (const out of ['./link.wgsl', './shaders/two.wgsl', './job.yaml', './data/x.bin']) {
    expect((await project.run('tune', './job.yaml', '--out', out)).stderr).toMatch(/would overwrite/);
  }
  expect(await project.read('shaders/scale.wgsl')).toBe(KERNEL);
});

test('--out writes a shader for each case only where their sizes are baked in', async () => {
  const project = await scale({ 'job.yaml': `${IN_MEMORY}cases: [{N: 4}, {N: 8}]` });
  await project.run('tune', './job.yaml', '--out', './baked/k.wgsl');
  expect(await readdir(project.path('baked'))).toEqual(['k.case0.wgsl', 'k.case1.wgsl']);
  await project.write('shaders/scale.wgsl', KERNEL.replace('< N', '< arrayLength(&y)'));
  await project.run('tune', './job.yaml', '--out', './general/k.wgsl');
  expect(await readdir(project.path('general'))).toEqual(['k.wgsl']);
});

test('--set replaces a value of the problem, and refuses a name that it lacks', async () => {
  const project = await scale({ 'job.yaml': IN_MEMORY });
  expect(JSON.parse((await project.run('tune', './job.yaml', '--set', 'N=16', '--json')).stdout).problem.N).toBe(16);
  expect((await project.run('tune', './job.yaml', '--set', 'n=16')).stderr).toMatch(/Did you mean "N"/);
});

test('--max-trials cuts the search short, and refuses what is no count', async () => {
  const project = await scale({ 'job.yaml': IN_MEMORY });
  const { progress } = JSON.parse((await project.run('tune', './job.yaml', '--max-trials', '1', '--json')).stdout);
  expect(progress.space).toBeGreaterThan(1);
  expect(progress.done).toBe(1);
  expect((await project.run('tune', './job.yaml', '--max-trials', '0')).stderr).toMatch(/"0" is not a whole number/);
});

test('--compare measures afresh, exits with 3 where it is slower, and refuses another problem', async () => {
  const project = await scale({ 'job.yaml': IN_MEMORY.replace('name: scale', 'name: compared') });
  const check = (...args: string[]) => project.run('tune', './job.yaml', '--json', '--compare', ...args);
  expect((await check('latest')).stderr).toMatch(/once without --compare/);
  const first: Job = JSON.parse((await project.run('tune', './job.yaml', '--json')).stdout);
  const save = (timeMs: number) =>
    project.write('base.json', JSON.stringify({ ...first, best: { ...first.best, timeMs, uncertaintyMs: 0 } }));

  await save(1e6);
  const passed = await check('./base.json');
  expect(passed.code).toBe(0);
  expect(JSON.parse(passed.stdout)).toMatchObject({ progress: { reused: 0 }, comparison: { slower: false } });
  expect(JSON.parse((await check('latest')).stdout).comparison.baseline).toBe(first.id);
  expect(await check(first.id, '--set', 'N=8')).toMatchObject({ code: 2, stderr: expect.stringMatching(/N=4.*N=8/) });

  // One sample has no uncertainty to hide behind.
  await project.write('job.yaml', (await project.read('job.yaml')).replace('iterations: 3', 'iterations: 1'));
  await save(1e-9);
  expect((await check('./base.json')).code).toBe(3);
});

test('tune, jobs, best and devices work beside a service on the same data folder', async () => {
  const project = await scale({}, '');
  await project.start('serve').says(/Ready on/);
  const job: Job = JSON.parse((await project.run('tune', './job.yaml', '--json')).stdout);
  expect(job.status).toBe('succeeded');
  expect((await project.run('jobs')).stdout).toMatch(new RegExp(`${job.id} +scale +succeeded`));
  expect(JSON.parse((await project.run('jobs', '--status', 'failed', '--json')).stdout).items).toEqual([]);
  expect((await project.run('best', 'scale', 'N=8')).stdout).toMatch(/^plain WG=\d\n.*N=4 \(the nearest/s);
  expect((await project.run('best', 'other')).code).toBe(2);
  expect((await project.run('devices')).stdout).toMatch(new RegExp(`${job.device?.id}.* online`));
});

test('a signal while the temporary service starts leaves no folder', async () => {
  const project = await scale();
  const temporary = async (): Promise<string[]> =>
    (await readdir(project.folder)).filter((name) => name.startsWith('wgtune-'));
  const command = project.start('tune', './job.yaml', '--temporary');
  await eventually(async () => expect(await temporary()).toHaveLength(1));
  expect(await command.stop('SIGINT')).toBe(1);
  expect(await temporary()).toEqual([]);
});

test('the schema takes the file forms, and refuses a misspelt field', async () => {
  const schema = JSON.parse((await (await scale()).run('schema')).stdout);
  const isValid = new Ajv({ strict: false }).compile(schema);
  expect(isValid(parse(JOB))).toBe(true);
  expect(isValid({ workload: { name: 'sparse-preconditioner', matrix: { file: 'a.mtx' } } })).toBe(true);
  expect(isValid(parse(JOB.replace('parameters', 'paramters')))).toBe(false);
});

test('doctor exits with 0 only where it finds a GPU', async () => {
  const { code, stdout } = await (await scale()).run('doctor', '--json');
  const { gpus, findings } = JSON.parse(stdout);
  expect(findings).toContainEqual(expect.objectContaining({ check: 'Dawn', ok: gpus.length > 0 }));
  expect(code).toBe(gpus.length > 0 ? 0 : 1);
});
