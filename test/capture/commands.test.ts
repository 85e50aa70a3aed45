import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../../src/util/package.js';
import { Command } from '../support/command.js';
import { sharedService } from '../support/service.js';

const APP = ['--', process.execPath, packagePath('test/capture/programs/two-kernels.mjs')];
const service = sharedService();

let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
});
afterEach(() => rmSync(folder, { recursive: true }));

async function wgtune(...args: string[]) {
  const command = new Command(args, { WGTUNE_DATA_DIR: join(folder, 'store') });
  return { code: await command.ended, stdout: command.stdout, stderr: command.stderr };
}
const read = (...path: string[]) => readFileSync(join(folder, ...path), 'utf8');

test("capture gives a profile and jobs that run as they are, and the application's exit code", async () => {
  const { code, stdout, stderr } = await wgtune('capture', '--json', '--out', folder, ...APP, '5');
  expect([code, stderr]).toEqual([5, expect.stringMatching(/^sum /m)]);
  expect(JSON.parse(stdout)).toEqual(JSON.parse(read('profile.json')));
  expect(
    JSON.parse(stdout)
      .kernels.map(({ name, calls }) => `${name} ${calls}`)
      .sort(),
  ).toEqual(['keep 1', 'matrix-product 12']);
  expect(parse(read('matrix-product.yaml'))).toMatchObject({
    problem: { THREADS_X: 96, THREADS_Y: 96 },
    target: 'default',
    buffers: { settings: { value: { side: 96, scale: 0.1, origin: [-1, 2] } } },
    engines: [{ default: { WG_X: 1, WG_Y: 1 }, dispatches: [{ overrides: { bias: 2 }, bind: { b: 'a' } }] }],
  });
  expect(read('keep.yaml')).toMatch(
    /unordered: true.*shape is not tuned, because the kernel uses (workgroup_id|local_)/s,
  );

  const tuned = await wgtune(
    'tune',
    join(folder, 'matrix-product.yaml'),
    '--url',
    service.url,
    '--json',
    '--max-trials',
    '3',
  );
  const job = JSON.parse(tuned.stdout);
  expect(job).toMatchObject({ status: 'succeeded', verification: 'expected', progress: { done: 3, failed: 0 } });
  // The later calls find their result already in the buffer.
  expect(job.warnings.map(({ code }) => code)).not.toContain('vacuous-check');
  expect((await wgtune('check', join(folder, 'keep.yaml'), '--url', service.url)).code).toBe(0);
});

test("a second capture replaces the first's files, and keeps one that was edited", async () => {
  await wgtune('capture', '--out', folder, ...APP);
  const edited = `${read('matrix-product.yaml')}# mine\n`;
  writeFileSync(join(folder, 'matrix-product.yaml'), edited);
  const { stdout } = await wgtune('capture', '--top', '1', '--out', folder, ...APP);
  expect(stdout).toMatch(/2 kernels ran in 13 calls.*and 1 more/s);
  expect(read('matrix-product.yaml.bak')).toBe(edited);
  expect(readdirSync(folder).filter((name) => name.endsWith('.yaml'))).toHaveLength(1);
});

test.each([
  [['--top', '0', ...APP], /--top: "0"/],
  [['--max-data', 'lots', ...APP], /--max-data: "lots" is not a size/],
  [['app.mjs'], /-- node app\.mjs/],
  [['--', 'no-such-program'], /no such program/],
])('capture %j is refused', async (args, message) => {
  expect(await wgtune('capture', '--out', folder, ...args)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(message),
  });
});

test('record() captures from inside a program', async () => {
  const main = join(folder, 'main.mjs');
  const url = (path: string) => JSON.stringify(`file://${packagePath(path)}`);
  writeFileSync(
    main,
    `import ${url('test/applications/node-webgpu.mjs')};
    import { record } from ${url('dist/capture/index.js')};
    const recording = record();
    const exit = process.exit;
    process.exit = () => {};
    await import(${url('test/capture/programs/two-kernels.mjs')});
    const capture = await recording.stop();
    await capture.save(${JSON.stringify(join(folder, 'inner'))});
    console.log(JSON.stringify([...capture.files.keys()]));
    exit(0);`,
  );
  // The command serves only to give the program an adapter.
  const { stdout } = await wgtune('capture', '--out', join(folder, 'outer'), '--', process.execPath, main);
  const files = JSON.parse(/^\[.*\]$/m.exec(stdout)[0]);
  expect(files).toEqual(expect.arrayContaining(['profile.json', 'matrix-product.yaml', 'shaders/keep.wgsl']));
  expect(files.filter((file) => !existsSync(join(folder, 'inner', file)))).toEqual([]);
  expect((await wgtune('check', join(folder, 'inner/matrix-product.yaml'), '--url', service.url)).code).toBe(0);
});

test.each([
  ['here', () => []],
  ['on every device of this machine', () => ['--all-devices']],
  ['on a service', () => ['--url', service.url, '--all-devices']],
])('optimize tunes %s, and the patched application gives the same result', async (_, flags) => {
  const patch = join(folder, 'patch.json');
  const { code, stdout, stderr } = await wgtune(
    'optimize',
    '--json',
    '--top',
    '1',
    '--max-seconds',
    '8',
    '--out',
    patch,
    ...flags(),
    ...APP,
  );
  expect(code, stderr).toBe(0);
  const [before, after] = stderr.match(/^sum .*/gm);
  expect(after).toBe(before);
  expect(JSON.parse(stdout).kernels[0]).toMatchObject({
    name: 'matrix-product',
    replacedCalls: 12,
    afterMs: expect.any(Number),
  });
  expect(JSON.parse(read('patch.json')).kernels).toMatchObject([
    { constants: { 7: 2 }, variants: [{ originalWorkgroups: [96, 96, 1] }] },
  ]);
});

test('optimize tunes the originals of an application that already applies its patch', async () => {
  const patch = join(folder, 'patch.json');
  const optimize = async (...own: string[]) => {
    const { stdout } = await wgtune(
      'optimize',
      '--json',
      '--top',
      '1',
      '--max-seconds',
      '6',
      '--out',
      patch,
      ...APP,
      ...own,
    );
    const { name, replacedCalls } = JSON.parse(stdout).kernels[0];
    return { name, replacedCalls, source: JSON.parse(read('patch.json')).kernels[0].source };
  };
  const first = await optimize();
  expect(first).toMatchObject({ name: 'matrix-product', replacedCalls: 12 });
  writeFileSync(join(folder, 'shipped.json'), read('patch.json'));
  expect(await optimize('0', join(folder, 'shipped.json'))).toEqual(first);
}, 120_000);

test('optimize tunes nothing for an application that fails', async () => {
  const { code } = await wgtune('optimize', '--out', join(folder, 'patch.json'), ...APP, '4');
  expect([code, existsSync(join(folder, 'patch.json'))]).toEqual([4, false]);
});

test('merge-patches asks for the file to write', async () => {
  const { code, stderr } = await wgtune('merge-patches', 'one.json');
  expect([code, stderr]).toEqual([1, expect.stringContaining('--out')]);
});

test('optimize refuses a device that is not online before it runs the application', async () => {
  const { code, stderr } = await wgtune('optimize', '--out', join(folder, 'patch.json'), '--device', 'absent', ...APP);
  expect([code, stderr]).toEqual([2, expect.stringContaining('No device matches "absent"')]);
  expect(stderr).not.toMatch(/^sum /m);
});
