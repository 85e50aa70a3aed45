import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { dataIdsOf, type Observations } from '../../src/capture/observations.js';
import { NO_BACKGROUND_NETWORKING } from '../../src/capture/page/browser-arguments.js';
import { findAdapters } from '../../src/hosts/node/adapters.js';
import { chromiumVariables } from '../support/chromium.mjs';
import { servePages } from '../support/page-server.mjs';
import { count, SCALE } from './programs/kit.mjs';

/** The cases are in programs/*-cases.mjs. Their sink's ids are the bytes in hex. */
type Outcomes = Record<string, { result; observations: Observations; errors; held; mostBytes }>;

const hex = (array) => Buffer.from(array.buffer).toString('hex');
const words = (...values) => hex(new Uint32Array(values));
const bytes = (...values) => hex(new Uint8Array(values));
const buffer = (before, after?) => ({
  kind: 'buffer',
  bytes: before.length * 4,
  before: words(...before),
  ...(after && { after: words(...after) }),
});

async function onDawn(): Promise<Outcomes> {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-recorder-'));
  try {
    const env = { ...process.env, ...(await findAdapters(() => {})).env };
    const file = join(folder, 'outcomes.json');
    await promisify(execFile)(process.execPath, ['test/capture/programs/cases-main.mjs', file], { env });
    return JSON.parse(readFileSync(file, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function inChromium(): Promise<Outcomes> {
  const lib = { entry: 'test/capture/programs/run-cases.mjs', formats: ['iife' as const], name: 'cases' };
  const [{ output }] = await build({ configFile: false, logLevel: 'warn', build: { lib, write: false } });
  const server = await servePages({ 'empty.html': '<!doctype html>' });
  const { WGTUNE_CHROMIUM: executablePath, ...env } = await chromiumVariables();
  const webgpu = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];
  // Without these, a canvas loses the device and no video can be imported.
  const images = ['--enable-features=Vulkan', '--use-vulkan=swiftshader', '--use-angle=swiftshader'];
  const args = [...NO_BACKGROUND_NETWORKING, ...webgpu, ...images];
  const browser = await chromium.launch({ executablePath, args, env: { ...process.env, ...env } });
  try {
    const page = await browser.newPage();
    await page.goto(`${server.origin}/empty.html`);
    await page.addScriptTag({ content: output[0].code });
    return JSON.parse(await page.evaluate('cases.runCases(navigator.gpu).then(JSON.stringify)'));
  } finally {
    server.close();
    await browser.close();
  }
}

describe.each([
  ['Dawn', onDawn],
  ['Chromium', inChromium],
])('in %s', (host, runCases) => {
  let outcomes: Outcomes;
  beforeAll(async () => {
    outcomes = await runCases();
  });
  const kernels = (name) => outcomes[name].observations.kernels;
  const sizes = (name) => kernels(name).flatMap((kernel) => kernel.sizes);
  const snapshots = (name) => sizes(name).map(({ snapshot }) => snapshot);
  const resources = (name) => snapshots(name).map((snapshot) => snapshot.resources);

  test('the recorder causes no error, and the sink holds just what the snapshots name', () => {
    for (const [name, { errors, held }] of Object.entries(outcomes)) {
      expect(errors, name).toEqual([]);
      expect(new Set(held), name).toEqual(new Set(snapshots(name).flatMap((each) => (each ? dataIdsOf(each) : []))));
    }
  });

  test('a kernel is described, timed and copied, and the application sees nothing of it', () => {
    expect(outcomes.plain.result).toEqual({ output: [3, 6, 9, 9], usage: 128, seesTimestamps: false });
    const [kernel] = kernels('plain');
    expect(kernel).toMatchObject({ label: 'triple', source: SCALE, entryPoint: 'scale', constants: { FACTOR: 3 } });
    expect(kernel.gpuMs).toBeGreaterThanOrEqual(0);
    expect(kernel.device.limits.maxComputeInvocationsPerWorkgroup).toBe(256);
    expect(kernel.device.features).not.toContain('timestamp-query');
    expect(kernel.sizes).toMatchObject([{ workgroups: [3, 1, 1], calls: 1, timedCalls: 1 }]);
    expect(resources('plain')).toEqual([[buffer([1, 2, 3, 4]), buffer([9, 9, 9, 9], [3, 6, 9, 9])]]);
  });

  test('writes, copies and clears count as they stand at the dispatch', () => {
    expect(resources('writesAndCopies')).toEqual([[buffer([10, 20, 30, 40]), buffer([0, 0, 7, 7], [20, 40, 60, 80])]]);
  });

  test('overlapping ranges of one buffer share a resource, and others do not', () => {
    expect(resources('boundTwice')).toEqual([[buffer(count(66, 64)), buffer([0, 1]), buffer([0], [192])]]);
    expect(snapshots('boundTwice')[0].bindings).toEqual([
      { group: 0, binding: 0, resource: 0, range: { offset: 256, size: 8 } },
      { group: 0, binding: 1, resource: 0, range: { offset: 0, size: 260 } },
      { group: 0, binding: 2, resource: 1 },
      { group: 0, binding: 3, resource: 2 },
    ]);
  });

  test('dynamic offsets apply in the order of bindings, and an unused binding is left out', () => {
    expect(resources('dynamicOffsets')).toEqual([
      [buffer([64, 65]), buffer([1064, 1065], [128, 130])],
      [buffer([128, 129]), buffer([1128, 1129], [384, 387])],
    ]);
  });

  test('an indirect dispatch of an async pipeline has the grid that an earlier kernel wrote', () => {
    expect(kernels('indirect')[1]).toMatchObject({ label: 'from the module', constants: { FACTOR: 5 } });
    expect(sizes('indirect')[1]).toMatchObject({ workgroups: [], snapshot: { workgroups: [3, 1, 1] } });
    expect(resources('indirect')[1][1]).toEqual(buffer([0, 0, 0, 0], [5, 10, 15, 0]));
  });

  test("each dispatch of a pass has its own contents, and the application's timestamps span them all", () => {
    expect(resources('onePass').flat()).toEqual([
      buffer([10, 20, 30], [11, 20, 30]),
      buffer([11, 20, 30], [12, 21, 30]),
      buffer([12, 21, 30], [13, 22, 31]),
    ]);
    const { data, hasStart, passMs } = outcomes.onePass.result;
    expect([data, hasStart]).toEqual([[13, 22, 31], true]);
    expect(passMs).toBeGreaterThanOrEqual(kernels('onePass')[0].gpuMs);
  });

  test('immediates are kept, and outlast the split of a pass', () => {
    expect(snapshots('immediates')).toMatchObject([
      { immediates: words(20, 300), resources: [buffer([0], [320])] },
      { resources: [buffer([0], [20])] },
    ]);
  });

  test('descriptors may be frozen, inherited or changed after the call, and lists may be iterators', () => {
    expect(kernels('reusedDescriptors')[0].source).toBe(SCALE);
    expect(resources('reusedDescriptors')).toEqual([[buffer([4, 5]), buffer([0, 0], [8, 10])]]);
    expect(resources('iterables')).toEqual([[buffer([64], [65])]]);
    expect(outcomes.iterables.result).toBe(true);
  });

  test('a source that the parser cannot read is still captured', () => {
    expect(kernels('unreadableSource').map(({ entryPoint }) => entryPoint)).toEqual(['scale', 'scale', 'scale']);
    for (const each of resources('unreadableSource'))
      expect(each).toMatchObject([buffer([1, 2]), buffer([0, 0], [2, 4])]);
  });

  test('a rendered texture, a sampler and a storage texture', () => {
    const texture = { kind: 'texture', format: 'rgba8unorm', dimension: '2d', mipLevels: 1 };
    expect(resources('rendered')[0]).toEqual([
      { ...texture, size: [3, 2, 1], before: bytes(255, 0, 51, 102).repeat(6) },
      { kind: 'sampler', descriptor: { magFilter: 'linear', addressModeU: 'repeat' } },
      { ...texture, size: [2, 1, 1], before: words(0, 0), after: bytes(102, 51, 0, 255, 0, 0, 0, 0) },
    ]);
    expect(outcomes.rendered.result).toBe(20);
  });

  test('depth textures, with their layers and mip levels', () => {
    const depths = [...Array(4).fill(0.25), ...Array(4).fill(0.5), 0.75, 1].map((depth) => expect.closeTo(depth, 4));
    const images = resources('depth').map(([image]) => image);
    expect(images.map(({ format }) => format)).toEqual([...Array(3).fill('depth32float'), 'depth16unorm']);
    for (const { format, before } of images) {
      const { buffer: data } = Uint8Array.from(Buffer.from(before, 'hex'));
      const values =
        format === 'depth16unorm' ? [...new Uint16Array(data)].map((v) => v / 65535) : new Float32Array(data);
      expect([...values]).toEqual(depths);
    }
  });

  test('views of one texture share it, and a volume shrinks in depth', () => {
    const [
      {
        bindings,
        resources: [texture, other],
      },
    ] = snapshots('mipViews');
    const view = { mipLevelCount: 1, baseArrayLayer: 1, arrayLayerCount: 1 };
    expect(bindings.map((each) => each.view)).toEqual([0, 1].map((baseMipLevel) => ({ baseMipLevel, ...view })));
    expect(texture).toMatchObject({ before: words(...count(8, 1), 0, 0), after: words(...count(8, 1), 0, 8) });
    expect(other).toBeUndefined();
    expect(resources('volume')[0][0]).toMatchObject({ dimension: '3d', before: bytes(...count(9, 1)) });
  });

  test('what cannot be copied is counted, with the reason', () => {
    expect(sizes('uncapturable')).toMatchObject([
      { calls: 1, reason: '@group(0) @binding(0) is a multisampled texture.' },
      { calls: 1, reason: '@group(0) @binding(0) is a compressed texture (bc1-rgba-unorm).' },
    ]);
    expect(sizes('withoutSnapshots')).toMatchObject([{ timedCalls: 1, reason: 'Snapshots were turned off.' }]);
  });

  if (host === 'Chromium') {
    test("a canvas's texture is copied, and a video's is not", () => {
      expect(sizes('canvasAndVideo')).toMatchObject([
        { reason: '@group(0) @binding(0) is an external texture.' },
        { snapshot: { resources: [{ after: bytes(255, 0, 51, 255) }] } },
      ]);
    });
  }

  test('a command buffer counts when it is submitted, if ever', () => {
    expect(outcomes.submittedLateOrNever.result.kernels).toEqual([]);
    expect(kernels('submittedLateOrNever')).toMatchObject([{ calls: 1 }]);
    expect(resources('submittedLateOrNever')).toEqual([[buffer([50], [51])]]);
  });

  test('buffers and devices may be destroyed right after a submit, and devices share kernels', () => {
    expect(outcomes.destroyedAtOnce.result).toEqual(Array(3).fill('destroyed'));
    expect(
      sizes('destroyedAtOnce')
        .map(({ calls, timedCalls }) => [calls, timedCalls])
        .sort(),
    ).toEqual([
      [1, 1],
      [2, 2],
    ]);
    expect(resources('destroyedAtOnce').map(([, { after }]) => after)).toEqual([words(2, 4), words(3, 6)]);
  });

  test("the application's own errors reach it, and give no snapshot or time", () => {
    const errors = [/count X \(1048576\) exceeds/, /used in submit while destroyed/, /PushDebugGroup called 1/];
    expect(outcomes.ownErrors.result).toEqual(errors.map((error) => expect.stringMatching(error)));
    expect(sizes('ownErrors')).toMatchObject(
      Array(3).fill({ timedCalls: 0, reason: expect.stringMatching(/never ran/) }),
    );
  });

  test('a warm-up on zeros gives way to a later call', () => {
    expect(resources('warmUpOnZeros')[0][0]).toEqual(buffer([1, 2, 3, 4]));
  });

  test('the commonest sizes are found among many that came first, and few calls are timed', () => {
    expect([outcomes.manySizes.result, kernels('manySizes')[0].calls]).toEqual([1560, 1560]);
    expect(sizes('manySizes').map(({ workgroups: [x], calls }) => [x, calls])).toEqual([
      [7, 630],
      [8, 420],
      [9, 210],
    ]);
    for (const { timedCalls, snapshot } of sizes('manySizes')) {
      expect(timedCalls).toBeLessThan(50);
      expect(snapshot).toBeDefined();
    }
  });

  test('a kernel is still timed and copied after many submits without a pause', () => {
    expect(sizes('neverYielding')).toMatchObject([{ calls: 2000 }, { calls: 1, timedCalls: 1 }]);
    expect(resources('neverYielding')[1]).toEqual([buffer([2000]), buffer([0], [4000])]);
  });

  test('every call counts in a pass with thousands of sizes', () => {
    expect(kernels('oneLongPass')[0].calls).toBe(5000);
    expect(sizes('oneLongPass')).toMatchObject(
      Array(3).fill({ reason: 'The calls that were sampled had no workgroups.' }),
    );
  });

  test('under the cap, a hot kernel displaces a cold one', () => {
    const reason = expect.stringContaining('cap of 1500 bytes');
    expect(sizes('full')).toMatchObject([{ reason }, { snapshot: {} }, { reason }]);
    expect(outcomes.full.mostBytes).toBeLessThanOrEqual(1500);
  });

  test('a sink may be slow, or fail', () => {
    expect(resources('slowSink')).toEqual([[buffer([1], [2])]]);
    expect(sizes('failingSink')[0].reason).toBe('Its data could not be stored: The disk is full.');
  });

  test('a device that is watched late gives what it can, and says what it cannot', () => {
    const { gaps } = outcomes.watchedLate.observations;
    expect(gaps).toEqual([expect.stringMatching(/not timed/), expect.stringMatching(/before the recorder started/)]);
    expect(kernels('watchedLate')[0]).not.toHaveProperty('gpuMs');
    expect(sizes('watchedLate')).toMatchObject([
      { calls: 1, reason: expect.stringMatching(/without COPY_SRC/) },
      { calls: 1, snapshot: { resources: [buffer([1, 2], [2, 3])] } },
    ]);
  });

  test('stopping undoes the interception, even in the middle of a split pass', () => {
    expect(outcomes.stoppedInAPass.result).toEqual({ isHooked: true, isRestored: true, data: [2] });
  });
});
