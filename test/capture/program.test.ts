import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { DataFolder } from '../../src/capture/data-folder.js';
import { withExactTimestamps } from '../../src/capture/program/gpus.js';
import { captureProgram } from '../../src/capture/program/index.js';
import { packagePath } from '../../src/util/package.js';
import { eventually } from '../support/command.js';

const APP = packagePath('test/capture/programs/app.mjs');
const urlOf = (path) => JSON.stringify(pathToFileURL(packagePath(path)));

let folder: string;
let dataFolder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'wgtune "a program" '));
  dataFolder = join(folder, 'data');
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

const capture = (args, options = {}) =>
  captureProgram({ command: [process.execPath, ...args], dataFolder, ...options });

function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

/** The app's one kernel, with its bytes on disk and nothing else beside them. */
function expectCaptured({ kernels }, calls) {
  expect(kernels).toMatchObject([{ entryPoint: 'scale', calls, gpuMs: expect.any(Number) }]);
  const [input, output] = kernels[0].sizes[0].snapshot.resources;
  const wordsOf = (id) => [
    ...new Uint32Array(Uint8Array.from(readFileSync(new DataFolder(dataFolder).pathOf(id))).buffer),
  ];
  expect([wordsOf(input.before), wordsOf(output.after)]).toEqual([
    [1, 2, 3, 4],
    [2, 4, 6, 8],
  ]);
  expect(new Set(readdirSync(dataFolder))).toEqual(
    new Set([input.before, output.before, output.after].map((id) => `${id}.bin`)),
  );
}

test.each([
  ['natural', 0, 1],
  ['exit', 7, 1],
  ['destroy', 0, 1],
  ['throw', 1, 1],
  ['children', 0, 3],
])('the ending "%s" keeps the capture and the exit code', async (ending, code, calls) => {
  const { observations, exitCode } = await capture([APP, ending]);
  expect([exitCode, observations.gaps]).toEqual([code, []]);
  expectCaptured(observations, calls);
});

test.each([0, 40, 80, 1500])('large data is whole and stored once, if the program ends after %i ms', async (ms) => {
  const { observations } = await capture([packagePath('test/capture/programs/large-data.mjs'), String(ms)]);
  const [first, second] = observations.kernels.map(({ sizes }) => sizes[0].snapshot.resources);
  const idOf = (words) => createHash('sha256').update(words).digest('hex');
  const startingWith = (...start) => Uint32Array.from({ length: 2 ** 20 }, (_, index) => start[index] ?? 0);
  const counting = startingWith().map((_, index) => index + 1);
  const ids = [counting, startingWith(), startingWith(2, 4, 6, 8), startingWith(4, 8, 12, 16)].map(idOf);
  expect([first[0].before, first[1].before, second[0].before, second[1].after]).toEqual(ids);
  const files = readdirSync(dataFolder).map((name) => [name, idOf(readFileSync(join(dataFolder, name)))]);
  expect(Object.fromEntries(files)).toEqual(Object.fromEntries(ids.map((id) => [`${id}.bin`, id])));
});

test('a program that never yields and is killed keeps its last report', async () => {
  const { observations, exitCode } = await capture([APP, 'spin']);
  expect([exitCode, observations.gaps]).toEqual([137, [expect.stringContaining('was killed')]]);
  expectCaptured(observations, expect.any(Number));
});

test.each([
  ['wait', 130, 1],
  ['handle', 3, 2],
])('Ctrl-C reaches both wgtune and a program that does "%s"', async (ending, code, calls) => {
  const [ready, result] = [join(folder, 'ready'), join(folder, 'result')];
  const options = { command: [process.execPath, APP, ending, ready], dataFolder };
  const main = `import { writeFileSync } from 'node:fs';
    import { captureProgram } from ${urlOf('dist/capture/program/index.js')};
    writeFileSync(${JSON.stringify(result)}, JSON.stringify(await captureProgram(${JSON.stringify(options)})));`;
  const child = spawn(process.execPath, [write('main.mjs', main)], { detached: true, stdio: 'ignore' });
  await eventually(() => expect(existsSync(ready)).toBe(true));
  process.kill(-child.pid, 'SIGINT');
  await once(child, 'exit');
  const { observations, exitCode } = JSON.parse(readFileSync(result, 'utf8'));
  expect([exitCode, observations.gaps]).toEqual([code, []]);
  expectCaptured(observations, calls);
});

test('an abort ends a program that runs under npm', async () => {
  const ready = join(folder, 'ready');
  write('package.json', JSON.stringify({ scripts: { start: `node ${JSON.stringify(APP)} wait ready; true` } }));
  const stop = new AbortController();
  const captured = captureProgram({
    command: ['npm', '--prefix', folder, '-s', 'start'],
    dataFolder,
    signal: stop.signal,
  });
  await eventually(() => expect(existsSync(ready)).toBe(true));
  stop.abort();
  const { observations } = await captured;
  expect(observations.gaps).toEqual([]);
  expectCaptured(observations, 1);
});

test("a preload hears of a GPU that `require` gave, and the user's NODE_OPTIONS stay", async () => {
  vi.stubEnv('NODE_OPTIONS', '--title=kept');
  const preload = `import { onGpu } from ${urlOf('dist/capture/program/gpus.js')};
    onGpu((gpu) => { globalThis.heard = gpu; });`;
  const script = `const gpu = require('webgpu').create([]);
    process.exit(globalThis.heard === gpu && process.title === 'kept' ? 42 : 1);`;
  expect((await capture(['-e', script], { preloads: [write('pre load.mjs', preload)] })).exitCode).toBe(42);
});

test("timestamps are made exact without losing the program's own toggles", () => {
  expect(withExactTimestamps([])).toEqual(['disable-dawn-features=timestamp_quantization']);
  expect(withExactTimestamps(['disable-dawn-features=a,b', 'adapter=x']).slice(1)).toEqual([
    'adapter=x',
    'disable-dawn-features=a,b,timestamp_quantization',
  ]);
});

test('data over the cap is left out, with the reason', async () => {
  const { observations } = await capture([APP, 'natural'], { maxDataBytes: 40 });
  expect(observations.kernels[0].sizes[0].reason).toContain('cap of 40 bytes');
  expect(readdirSync(dataFolder)).toEqual([]);
});

test('a program without WebGPU gives nothing, and a missing one an error', async () => {
  expect(await capture(['-e', 'process.exit(5)'])).toEqual({ observations: { kernels: [], gaps: [] }, exitCode: 5 });
  await expect(captureProgram({ command: [join(folder, 'none')], dataFolder })).rejects.toThrow('no such program');
  expect(readdirSync(dataFolder)).toEqual([]);
});
