import { cp } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import type { Job } from '../../src/spec/results/job.js';
import { packagePath } from '../../src/util/package.js';
import { Project } from '../support/project.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

async function kernels(): Promise<Project> {
  const project = await Project.with({}, { WGTUNE_URL: service.url });
  await cp(packagePath('test/kernels'), project.folder, { recursive: true });
  return project;
}

// A starter job cannot know the range of the samples, or that a workgroup writes only one sum.
const PARTLY_WRITTEN: Record<string, string[]> = {
  histogram: ['Only 101 of the 256 elements of "bins" are changed'],
  'block-sums': ['Only 16 of the 1024 elements of "partials" are written'],
};

test.each([
  ['double', ['WG'], ['ceil(N / WG)']],
  ['saxpy', ['workgroupSize'], ['ceil(N / workgroupSize)']],
  ['matmul-tiled', ['TILE_SIZE'], ['ceil(N / TILE_SIZE)', 'ceil(M / TILE_SIZE)']],
  ['matrix-add', ['WG_X', 'WG_Y'], ['ceil(WIDTH / WG_X)', 'ceil(HEIGHT / WG_Y)']],
  ['histogram', ['WG'], ['ceil(N / WG)']],
  ['n-body', ['WG'], ['ceil(NUM_BODIES / WG)']],
  ['blur', ['WG_X', 'WG_Y'], ['ceil(WIDTH / WG_X)', 'ceil(HEIGHT / WG_Y)']],
  ['rms-norm', ['WG_SIZE'], ['N_ROWS']],
  ['relu-template', ['WORKGROUP_SIZE', 'ITEMS_PER_THREAD'], ['ceil(LENGTH / (WORKGROUP_SIZE * ITEMS_PER_THREAD))']],
  ['life', ['blockSize'], ['ceil(WIDTH / blockSize)', 'ceil(HEIGHT / blockSize)']],
  ['block-sums', [], ['ceil(N / 64)']],
  ['two-passes', ['WG_X', 'WG_Y'], ['ceil(WIDTH / WG_X)', 'ceil(HEIGHT / WG_Y)']],
])('the starter job for %s runs', async (name, parameters, workgroups) => {
  const project = await kernels();
  expect(await project.run('init', `./${name}.wgsl`)).toMatchObject({ code: 0, stderr: '' });
  const text = await project.read(`${name}.yaml`);
  expect(parse(text).engines[0].dispatches[0].workgroups).toEqual(workgroups);

  await project.write(
    `${name}.yaml`,
    `${text}search: {maxTrials: 2}\ntiming: {strategy: fixed-average, iterations: 1}`,
  );
  // Smaller, as a software adapter is slow.
  const sizes = Object.entries(parse(text).problem).filter(([, value]) => typeof value === 'number');
  const smaller = sizes.flatMap(([size]) => ['--set', `${size}=${sizes.length > 1 ? 64 : 1024}`]);
  const { code, stdout, stderr } = await project.run('tune', `./${name}.yaml`, '--json', ...smaller);
  expect(code, stdout + stderr).toBe(0);
  const job: Job = JSON.parse(stdout);
  expect(job).toMatchObject({ verification: 'baseline', progress: { failed: 0 } });
  expect(Object.keys(job.best?.config ?? {})).toEqual(parameters);
  const warnings = job.warnings.filter(({ code }) => /check|unused|mismatch/.test(code));
  expect(warnings.map(({ message }) => message.split(' by a run')[0])).toEqual(PARTLY_WRITTEN[name] ?? []);
});

async function initExample(folder: string, shader: string): Promise<{ project: Project; advice: string }> {
  const project = await Project.with({}, { WGTUNE_URL: service.url });
  await cp(packagePath(`examples/${folder}`), project.folder, { recursive: true });
  const { stdout } = await project.run('init', `./${shader}.wgsl`, '--out', './starter.yaml');
  return { project, advice: stdout };
}

async function gridsIn(project: Project, file: string): Promise<unknown[]> {
  return parse(await project.read(file)).engines[0].dispatches.map(
    ({ workgroups }: { workgroups: unknown }) => workgroups,
  );
}

test.each([
  ['transpose', 'transpose', ['ceil(COLS / TILE_DIM)', 'ceil(ROWS / TILE_DIM)']],
  ['softmax', 'softmax', ['ceil(ROWS / rows_per_group)']],
])('all tried configs of the starter job for the %s example agree', async (folder, shader, grid) => {
  const { project } = await initExample(folder, shader);
  expect(await gridsIn(project, 'starter.yaml')).toEqual([grid]);
  const text = await project.read('starter.yaml');
  await project.write('starter.yaml', `${text}timing: {strategy: fixed-average, iterations: 1}`);
  const small = ['--set', 'ROWS=70', '--set', 'COLS=45', '--max-trials', '4'];
  const { stdout } = await project.run('tune', './starter.yaml', '--json', ...small);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'succeeded', progress: { done: 4, failed: 0 } });
});

test.each([
  ['matvec-q4', 'mul_mat_vec', 'ceil(M / ROWS_PER_WG)', /weights: It mixes types/],
  ['reduction', 'reduce', 'ceil(N / (WORKGROUP_SIZE * ITEMS_PER_THREAD))', /output: .*dispatch that combines/],
  ['scan', 'scan', 'ceil(N / (THREADS * ITEMS))', /block_sums: .*dispatch that combines/],
  [
    'radix-sort',
    'sort',
    'ceil(KEY_COUNT / (WG_SIZE * KEYS_PER_THREAD))',
    /tile_counts: .*"scratch: true".*workgroups: scan does not show how many/s,
  ],
])('for the %s example, init finds the grid and says what it cannot know', async (folder, shader, grid, expected) => {
  const { project, advice } = await initExample(folder, shader);
  expect((await gridsIn(project, 'starter.yaml')).at(-1)).toEqual([grid]);
  expect(advice).toMatch(expected);
});

test.each([
  ['SPAN * group.x + lane', 'ceil(N / 512)'],
  ['group.x * 128u + lane', 'ceil(N / 128)'],
  ['(group.x * WG + lane) * 4u', 'ceil(N / (WG * 4))'],
  ['group.x * {{TILE}}u + lane', 'ceil(N / TILE)'],
])('a workgroup that starts at %s gets the grid %s', async (start, grid) => {
  const project = await Project.with({
    'k.wgsl': `const WG = 64u;
      const SPAN = 512u;
      @group(0) @binding(0) var<storage, read_write> y: array<f32>;
      @compute @workgroup_size(WG)
      fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) { y[${start}] = 1; }`,
  });
  await project.run('init', './k.wgsl');
  expect(await gridsIn(project, 'k.yaml')).toEqual([[grid]]);
});

test('a literal workgroup size is tuned without an edit, and --out has the winning one', async () => {
  const project = await kernels();
  await project.run('init', './double.wgsl');
  const { stdout } = await project.run('tune', './double.yaml', '--set', 'N=4096', '--json', '--out', './tuned.wgsl');
  expect(await project.read('tuned.wgsl')).toContain(`@workgroup_size(${JSON.parse(stdout).best.config.WG})`);
});

test('init names the schema, says what to check, and overwrites nothing unasked', async () => {
  const project = await kernels();
  expect((await project.run('init', './block-sums.wgsl')).stdout).toMatch(/partials: .*Nothing is tuned yet/s);
  expect(await project.read('block-sums.yaml')).toMatch(/^# yaml-language-server: \$schema=.*job\.schema\.json\n/);
  await project.write('block-sums.yaml', 'edited');
  expect(await project.run('init', './block-sums.wgsl')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--force'),
  });
  expect((await project.run('init', './double.wgsl', '--out', './double.wgsl', '--force')).code).toBe(2);
  expect(await project.read('block-sums.yaml')).toBe('edited');
  expect((await project.run('init', './common/row-params.wgsl')).stderr).toMatch(/no @compute function/);
});

test('init makes the folder of --out, and tells a job or a folder from a shader', async () => {
  const project = await kernels();
  expect((await project.run('init', './double.wgsl', '--out', './jobs/double.yaml')).code).toBe(0);
  expect(parse(await project.read('jobs/double.yaml')).engines[0].source).toBe('../double.wgsl');
  expect((await project.run('init', './jobs/double.yaml')).stderr).toMatch(/is a job. Run it with: wgtune tune/);
  expect((await project.run('init', './jobs')).stderr).toMatch(/jobs: it is a folder/);
});
