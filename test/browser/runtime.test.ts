import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { relative } from 'node:path';
import { build, type Rollup } from 'vite';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import type { Dataset, Program } from '../../src/plan/program.js';
import type { Method } from '../../src/runtime/protocol.js';
import type { Batch } from '../../src/timing/clock-guard.js';
import { launchChromium } from '../support/chromium.mjs';

const LIBRARIES = ['@petamoriken/float16', 'async-mutex', 'fastest-levenshtein', 'jsep', 'lru-cache'];
const FOLDERS = ['data', 'formula', 'plan', 'runtime', 'space', 'spec', 'timing', 'util', 'wgsl'];
const LENGTH = 64;

const PAGE = `<!doctype html><link rel="icon" href="data:,"><script type="module">
  import { createDispatcher } from './runtime.js';
  const count = Array.from({ length: ${LENGTH} }, (_, i) => i);
  window.blobs = { count: new Uint8Array(Uint32Array.from(count).buffer) };
  window.dispatch = createDispatcher({
    requestAdapter: () => navigator.gpu.requestAdapter(),
    onDeviceLost: (message) => console.error(message),
    startCompiling: (compile) => compile(),
    poll: (_, work) => work(),
    async openBlob(id) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      return (target) => target.set(blobs[id]);
    },
    async writeBlob(id, chunks) {
      blobs[id] = [];
      for await (const chunk of chunks) blobs[id].push(...chunk);
    },
    loadFunctions: async () => ({
      fills: { same: { fill: ({ value }, target) => new Uint32Array(target).fill(value) } },
      checks: {},
    }),
  });
</script>`;

const shape = { type: 'u32', length: LENGTH } as const;
const DATASET: Dataset = {
  x: { contents: { ...shape, source: { kind: 'blob', id: 'count' } } },
  y: {
    contents: { ...shape, source: { kind: 'host', function: 'same', values: { value: 7 }, pointer: '' } },
    check: { atol: 0, rtol: 0, expected: { kind: 'expression', expression: '7 + 2 * i', scope: {}, pointer: '' } },
  },
};

function addTimes(factor: number): Program {
  const code = `
    @group(0) @binding(0) var<storage, read> x: array<u32>;
    @group(0) @binding(1) var<storage, read_write> y: array<u32>;
    @compute @workgroup_size(${LENGTH}) fn main(@builtin(local_invocation_index) i: u32) { y[i] += ${factor} * x[i]; }`;
  const bindings = [
    { variable: 'x', buffer: 'x', group: 0, binding: 0, type: 'read-only-storage' as const },
    { variable: 'y', buffer: 'y', group: 0, binding: 1, type: 'storage' as const },
  ];
  return { code, dispatches: [{ entryPoint: 'main', workgroups: [1], bindings }], locals: {}, expected: {} };
}

let bundle: Rollup.OutputChunk;

beforeAll(async () => {
  const lib = { entry: 'src/runtime/dispatcher.ts', formats: ['es' as const] };
  const built = await build({ configFile: false, logLevel: 'warn', build: { lib, write: false } });
  const files = (built as Rollup.RollupOutput[]).flatMap(({ output }) => output);
  expect(files).toHaveLength(1);
  bundle = files[0] as Rollup.OutputChunk;
});

test('the bundle holds the runtime and a few libraries, and nothing of Node, the hosts or the workloads', () => {
  const origins = bundle.moduleIds.map((id) => {
    const path = relative('.', id).replaceAll('\\', '/');
    return /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? /^src\/([^/]+)/.exec(path)?.[1] ?? id;
  });
  expect(origins.filter((origin) => ![...LIBRARIES, ...FOLDERS].includes(origin))).toEqual([]);
  expect(bundle.exports).toEqual(['createDispatcher']);
  expect([...bundle.imports, ...bundle.dynamicImports]).toEqual([]);
});

test('the bundle checks and times a kernel in Chromium', async () => {
  const server = createServer(({ url }, response) => {
    const [type, body] = url === '/runtime.js' ? ['text/javascript', bundle.code] : ['text/html', PAGE];
    response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(body);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const browser = await launchChromium({ webgpu: true });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => faults.push(message.text()));
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  expect(faults).toEqual([]);
  const call = async (method: Method, argument?: unknown) => {
    const { result, ...rest } = await page.evaluate<{ result: Batch & { mismatch?: object } }>(
      `dispatch(${JSON.stringify({ call: 0, method, argument })})`,
    );
    expect(rest).toEqual({ call: 0 });
    return result;
  };

  expect(await call('open', { adapter: 'browser', forceWallClock: false })).toMatchObject({ timer: 'timestamp' });
  // The later calls come while the first still waits for its blob.
  await Promise.all([
    call('stage', DATASET),
    call('upload'),
    call('compile', { id: 2, program: addTimes(2) }),
    call('compile', { id: 3, program: addTimes(3) }),
  ]);
  expect((await call('check', { id: 3, cold: false })).mismatch).toMatchObject({ index: 1, got: 10, want: 9 });
  expect((await call('check', { id: 2, cold: true })).mismatch).toBeUndefined();
  expect(await call('findWeakChecks', { id: 2, isRepeatable: true })).toEqual([]);
  const { spansMs } = await call('time', { id: 2, cold: false, slots: 3, runsPerSlot: 20 });
  expect(spansMs.map(Math.sign)).toEqual([1, 1, 1]);
  await call('capture', { id: 2, outputs: { y: 'kept' } });
  const kept = new Uint32Array(Uint8Array.from(await page.evaluate<number[]>('blobs.kept')).buffer);
  expect([...kept]).toEqual(Array.from({ length: LENGTH }, (_, i) => 7 + 2 * i));
  expect(faults).toEqual([]);
});
