import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { DataFolder } from '../../src/capture/data-folder.js';
import type { BufferSnapshot, Observations } from '../../src/capture/observations.js';
import { adapterArguments } from '../../src/capture/page/adapter-arguments.js';
import { findChromium } from '../../src/capture/page/find-chromium.js';
import { capturePage, type PageCaptureOptions } from '../../src/capture/page/index.js';
import { pageUrl } from '../../src/capture/page/page-url.js';
import { chromiumVariables } from '../support/chromium.mjs';
import { servePages } from '../support/page-server.mjs';

/** Adds `step` to the numbers from 0, and reads them back. Each label is a kernel of its own. */
const COMPUTE = `
async function compute(label, { step = 1, length = 64, calls = 1 } = {}) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  const code = '@group(0) @binding(0) var<storage, read_write> data: array<u32>; // ' + label + '\\n' +
    '@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] += ' + step + '; }';
  const pipeline = device.createComputePipeline({ label, layout: 'auto', compute: { module: device.createShaderModule({ code }) } });
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
  const buffer = device.createBuffer({ size: 4 * length, usage: STORAGE | COPY_SRC | COPY_DST });
  const copy = device.createBuffer({ size: 4, usage: MAP_READ | COPY_DST });
  device.queue.writeBuffer(buffer, 0, new Uint32Array(length).map((_, i) => i));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries: [{ binding: 0, resource: { buffer } }] }));
  for (let call = 0; call < calls; call++) pass.dispatchWorkgroups(length / 64);
  pass.end();
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, 4);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  return new Uint32Array(copy.getMappedRange())[0];
}
const done = (body) => fetch('/result', { method: 'POST', body });
const heardFrom = (source) => new Promise((resolve) => source.addEventListener('message', ({ data }) => resolve(data)));
`;

const page = (script: string) => `<!doctype html><body><script type="module">${COMPUTE}${script}</script>`;
const worker = (label: string) => `${COMPUTE}compute('${label}').then(postMessage);`;

let dataFolder: string;

beforeEach(async () => {
  dataFolder = scratchFolder();
  for (const [name, value] of Object.entries(await chromiumVariables())) vi.stubEnv(name, value as string);
});
afterEach(() => void vi.unstubAllEnvs());

async function serve(files: Record<string, string>, headers = {}) {
  const server = await servePages(files, headers);
  onTestFinished(server.close);
  return server;
}

async function captureUrl(url: string, options: Partial<PageCaptureOptions> = {}) {
  return (await capturePage({ url, dataFolder, headless: true, ...options })).observations;
}

/** Captures index.html until it calls `done`. */
async function capture(files: Record<string, string>, options: Partial<PageCaptureOptions> = {}, headers = {}) {
  const server = await serve(files, headers);
  const stop = new AbortController();
  server.result.then(() => stop.abort());
  const observations = await captureUrl(`${server.origin}/index.html`, {
    signal: stop.signal,
    seconds: 60,
    ...options,
  });
  expect(stop.signal.aborted).toBe(true);
  return { ...observations, result: await server.result };
}

function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

const numbersIn = (id: string) =>
  new Uint32Array(new Uint8Array(readFileSync(new DataFolder(dataFolder).pathOf(id))).buffer);

/** By label, what each kernel's snapshot says that it added to every number, or else why it has none. */
function stepsOf({ kernels }: Observations) {
  const steps = kernels.map(({ label, sizes: [size] }) => {
    if (!size?.snapshot) return [label, size?.reason];
    const { before, after } = size.snapshot.resources[0] as BufferSnapshot;
    const [from, to] = [numbersIn(before), numbersIn(after as string)];
    const added = new Set(to.map((value, i) => value - Number(from[i])));
    return [label, added.size === 1 && Number(from.at(-1)) >= from.length - 1 ? [...added][0] : 'wrong'];
  });
  return Object.fromEntries(steps);
}

describe('what is recorded', () => {
  test("a page's kernel, with its times and data that take several messages", async () => {
    const seen = await capture({
      'index.html': page(`done(await compute('add', { step: 7, length: 2 ** 20, calls: 3 }))`),
    });
    expect(seen).toMatchObject({ result: '21', gaps: [], kernels: [{ label: 'add', calls: 3 }] });
    expect(seen.kernels[0]?.gpuMs).toBeGreaterThan(0);
    expect(stepsOf(seen)).toEqual({ add: 7 });
    expect(readdirSync(dataFolder)).toHaveLength(2);
  });

  test('a page that draws on a canvas in every frame, where a GPU has no driver', async () => {
    const files = {
      'index.html': page(`
        const device = await (await navigator.gpu.requestAdapter()).requestDevice();
        device.lost.then(() => done('lost'));
        const canvas = document.body.appendChild(document.createElement('canvas')).getContext('webgpu');
        canvas.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
        for (let frame = 0; frame < 3; frame++) {
          await new Promise(requestAnimationFrame);
          const encoder = device.createCommandEncoder();
          const view = canvas.getCurrentTexture().createView();
          encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] }).end();
          device.queue.submit([encoder.finish()]);
          await compute('step');
        }
        done('drawn');`),
    };
    vi.stubEnv('VK_DRIVER_FILES', join(dataFolder, 'none.json'));
    const seen = await capture(files, { browserArguments: await adapterArguments(true, [tmpdir()]) });
    expect(seen).toMatchObject({ result: 'drawn', kernels: [{ calls: 3 }] });
    expect(stepsOf(seen)).toEqual({ step: 1 });
  });

  test('frames and workers of every kind, each with the further scripts run first', async () => {
    const first = 'const early = globalThis.marks;';
    const answer = (label: string, send: string) => `${first}${COMPUTE}compute('${label}').then(() => ${send}(early));`;
    const seen = await capture(
      {
        'index.html': page(`
          const frame = (properties) => {
            document.body.append(Object.assign(document.createElement('iframe'), properties));
            return heardFrom(window);
          };
          const blob = await (await fetch('blob.js')).blob();
          const heard = [
            await heardFrom(new Worker('classic.js')),
            await heardFrom(new Worker('module.js', { type: 'module' })),
            await heardFrom(new Worker('outer.js')),
            await heardFrom(new Worker(URL.createObjectURL(blob))),
            await frame({ src: 'frame.html' }),
            await frame({ src: location.origin.replace('127.0.0.1', 'localhost') + '/other-site.html' }),
          ];
          new SharedWorker('shared.js');
          heard.push(await heardFrom(new BroadcastChannel('shared')));
          navigator.serviceWorker.register('service.js');
          done([marks, ...heard, await heardFrom(new BroadcastChannel('service'))]);`),
        'classic.js': answer('classic', 'postMessage'),
        'module.js': `import './imported.js';`,
        'imported.js': answer('module', 'postMessage'),
        'outer.js': `new Worker('nested.js').onmessage = ({ data }) => postMessage(data);`,
        'nested.js': answer('nested', 'postMessage'),
        'blob.js': answer('blob', 'postMessage'),
        'frame.html': `<script>${answer('frame', 'parent.postMessage')}</script>`,
        'other-site.html': page(
          `await compute('other site'); parent.postMessage(await heardFrom(new Worker('its.js')), '*');`,
        ),
        'its.js': answer('its worker', 'postMessage'),
        'shared.js': answer('shared', `new BroadcastChannel('shared').postMessage`),
        'service.js': answer('service', `new BroadcastChannel('service').postMessage`),
      },
      { scripts: ['globalThis.marks = typeof setTimeout;', 'not JavaScript', 'marks += GPUMapMode.READ; // last'] },
    );
    expect(seen.result.split(',')).toEqual(Array(9).fill('function1'));
    const labels = ['classic', 'module', 'nested', 'blob', 'frame', 'other site', 'its worker', 'shared', 'service'];
    expect(stepsOf(seen)).toEqual(Object.fromEntries(labels.map((label) => [label, 1])));
    expect(seen.gaps).toEqual([]);
  });

  test('a page whose policy allows no inline script, no eval and no other host', async () => {
    const files = {
      'index.html': '<script type="module" src="main.js"></script>',
      'main.js': `${COMPUTE}await compute('page'); done(await heardFrom(new Worker('worker.js')));`,
      'worker.js': worker('worker'),
    };
    const headers = {
      'content-security-policy': "default-src 'self'",
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    };
    expect(stepsOf(await capture(files, {}, headers))).toEqual({ page: 1, worker: 1 });
  });

  test('what came before a reload, a navigation and the end of a worker', async () => {
    const seen = await capture({
      'index.html': page(`
        await compute('reloaded');
        sessionStorage.loads += 'x';
        if (sessionStorage.loads.endsWith('xxx')) location = location.origin.replace('127.0.0.1', 'localhost') + '/next.html';
        else location.reload();`),
      'next.html': page(`
        const doomed = new Worker('terminated.js');
        await heardFrom(doomed);
        doomed.terminate();
        done(await heardFrom(new Worker('closed.js')));`),
      'terminated.js': worker('terminated'),
      'closed.js': `${COMPUTE}compute('closed').then((value) => { postMessage(value); close(); });`,
    });
    expect(stepsOf(seen)).toEqual({ reloaded: 1, terminated: 1, closed: 1 });
    expect(seen.kernels.find(({ label }) => label === 'reloaded')?.calls).toBe(3);
  });

  test('a tab that the page opens, and its worker', async () => {
    const seen = await capture({
      'index.html': page(`open('opened.html');`),
      'opened.html': page(
        `const heard = heardFrom(new Worker('worker.js')); await compute('opened'); done(await heard);`,
      ),
      'worker.js': worker('worker'),
    });
    expect(stepsOf(seen)).toEqual({ opened: 1, worker: 1 });
    expect(seen.kernels.map(({ calls }) => calls)).toEqual([1, 1]);
  });

  test('each of many workers that start at once gets its scripts first, and once', async () => {
    const files = {
      'index.html': page(
        `done(await Promise.all(Array.from({ length: 20 }, () => heardFrom(new Worker('worker.js')))));`,
      ),
      'worker.js': 'postMessage(globalThis.runs);',
    };
    const { result } = await capture(files, { scripts: ['globalThis.runs = (globalThis.runs ?? 0) + 1;'] });
    expect(result.split(',')).toEqual(Array(20).fill('1'));
  });

  test('a file with its modules and workers, until it closes its tab', async () => {
    const folder = scratchFolder();
    const path = join(folder, 'my page #1.html');
    writeFileSync(path, '<script type="module" src="main.js"></script>');
    writeFileSync(join(folder, 'worker.js'), worker('worker'));
    writeFileSync(
      join(folder, 'main.js'),
      `${COMPUTE}await heardFrom(new Worker('worker.js')); await compute('file'); close();`,
    );
    const seen = await captureUrl(path, { browserArguments: ['--blink-settings=allowScriptsToCloseWindows=true'] });
    expect(stepsOf(seen)).toEqual({ worker: 1, file: 1 });
  });

  test('no more data than the cap, over all workers together', async () => {
    const large = (step: number) =>
      `${COMPUTE}compute('by ${step}', { step: ${step}, length: 65536 }).then(postMessage);`;
    const files = {
      'index.html': page(`for (const name of ['1.js', '2.js']) await heardFrom(new Worker(name)); done();`),
      '1.js': large(1),
      '2.js': large(2),
    };
    const seen = await capture(files, { maxDataBytes: 600_000 });
    expect(stepsOf(seen)).toEqual({ 'by 1': 1, 'by 2': expect.stringContaining('cap') });
    expect(readdirSync(dataFolder)).toHaveLength(2);
  });

  test('only a profile, without snapshots', async () => {
    const seen = await capture(
      { 'index.html': page(`done(await compute('add', { calls: 5 }))`) },
      { snapshots: false },
    );
    expect(seen.kernels).toMatchObject([{ calls: 5 }]);
    expect(readdirSync(dataFolder)).toHaveLength(0);
  });
});

describe('what goes wrong', () => {
  test('a page that runs no kernel in its time, with its own error', async () => {
    const { origin } = await serve({ 'index.html': '<script>throw new Error("no model")</script>' });
    const gaps = [expect.stringMatching(/ran no compute kernel.*"no model"/)];
    expect(await captureUrl(`${origin}/index.html`, { seconds: 3 })).toEqual({ kernels: [], gaps });
  });

  test('a page that is not there, and a server that has stopped', async () => {
    const server = await serve({});
    await expect(captureUrl(`${server.origin}/missing.html`)).rejects.toThrow(/missing.html did not load.* 404/);
    server.close();
    await expect(captureUrl(server.origin)).rejects.toThrow(/did not load: net::ERR_CONNECTION_REFUSED/);
  });

  test('a page that is not a secure context', async () => {
    const { origin } = await serve({ 'index.html': page('') });
    const browserArguments = ['--host-resolver-rules=MAP insecure.test 127.0.0.1', '--no-proxy-server'];
    const url = `${origin.replace('127.0.0.1', 'insecure.test')}/index.html`;
    await expect(captureUrl(url, { browserArguments })).rejects.toThrow(/not a secure context.*HTTPS/);
  });

  test('a browser without an adapter', async () => {
    const { origin } = await serve({ 'index.html': page('') });
    const browserArguments = ['--disable-gpu', '--disable-software-rasterizer', '--disable-features=WebGPUService'];
    await expect(captureUrl(`${origin}/index.html`, { browserArguments, seconds: 20 })).rejects.toThrow(
      /no WebGPU adapter/,
    );
  });

  test('a browser that is not there, or is none', async () => {
    const url = import.meta.filename;
    vi.stubEnv('WGTUNE_CHROMIUM', join(scratchFolder(), 'chrome'));
    await expect(captureUrl(url)).rejects.toThrow(/WGTUNE_CHROMIUM is .*chrome, which does not exist/);
    vi.stubEnv('WGTUNE_CHROMIUM', process.execPath);
    await expect(captureUrl(url)).rejects.toThrow(/^The browser .* did not start: .*bad option[^\n]*$/);
  });
});

test('an address needs no scheme, and other text is no page', () => {
  expect(pageUrl('localhost:5173/demo?n=1').href).toBe('http://localhost:5173/demo?n=1');
  for (const text of ['missing.html', 'javascript:alert(1)', '', tmpdir()]) {
    expect(() => pageUrl(text)).toThrow('neither a file nor a URL');
  }
});

test('a browser is found on PATH, also by the name in WGTUNE_CHROMIUM', () => {
  const PATH = scratchFolder();
  expect(findChromium({ PATH }, 'win32')).toBeUndefined();
  for (const name of ['google-chrome', 'edge']) writeFileSync(join(PATH, name), '');
  expect(findChromium({ PATH }, 'linux')).toBe(join(PATH, 'google-chrome'));
  expect(findChromium({ PATH, WGTUNE_CHROMIUM: 'edge' }, 'linux')).toBe(join(PATH, 'edge'));
});
