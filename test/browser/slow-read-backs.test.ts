import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium } from '../support/chromium.mjs';
import { startGuestServer } from '../support/guest-server.mjs';
import { engine, kernel, SQUARE, squares, UNSTATED, variants, X } from '../support/jobs.js';
import { statusBy, tally, trialOf } from '../support/replies.js';

/** Each wait is as long as a third of Firefox's. A pipeline whose code says `flaky` does nothing in its first run. */
const IN_WORKERS = `
  for (const [type, method] of [[GPUBuffer, 'mapAsync'], [GPUQueue, 'onSubmittedWorkDone']]) {
    const wait = type.prototype[method];
    type.prototype[method] = async function (...given) {
      await wait.apply(this, given);
      await new Promise((resolve) => setTimeout(resolve, 33));
    };
  }
  const flaky = new Set();
  const { createShaderModule, createComputePipelineAsync } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function (descriptor) {
    const module = createShaderModule.call(this, descriptor);
    if (descriptor.code.includes('flaky')) flaky.add(module);
    return module;
  };
  GPUDevice.prototype.createComputePipelineAsync = async function (descriptor) {
    const pipeline = await createComputePipelineAsync.call(this, descriptor);
    if (flaky.has(descriptor.compute.module)) flaky.add(pipeline);
    return pipeline;
  };
  const { setPipeline, dispatchWorkgroups } = GPUComputePassEncoder.prototype;
  GPUComputePassEncoder.prototype.setPipeline = function (pipeline) {
    this.skips = flaky.delete(pipeline);
    setPipeline.call(this, pipeline);
  };
  GPUComputePassEncoder.prototype.dispatchWorkgroups = function (...grid) {
    if (!this.skips) dispatchWorkgroups.apply(this, grid);
  }`;
const timing = { strategy: 'auto' } as const;

let [browser, server] = [];
beforeAll(async () => {
  [browser, server] = await Promise.all([
    launchChromium({ webgpu: true }),
    startGuestServer({ inWorkers: IN_WORKERS }),
  ]);
  await (await browser.newPage()).goto(`${server.link}&autoStart`);
});
afterAll(() => Promise.all([browser?.close(), server?.close()]));

test('each of the checks that overlap gets its own verdict, in full', async () => {
  const odd = engine('odd', `${SQUARE} if (K % 2 == 1 && i == K) { y[i] += K; }`, {
    parameters: { K: { from: 1, to: 12 } },
  });
  const { trials } = await server.run(squares({ engines: [odd], timing }));
  expect(tally(trials)).toEqual({ 'odd ok': 6, 'odd wrong-result': 6 });
  for (const { config, error } of trials.filter(({ status }) => status !== 'ok'))
    expect(error).toMatchObject({ index: config.K, maxError: config.K, mismatches: 1 });
});

test('a result that cancels to nearly zero passes by the size of the others', async () => {
  const y = { type: 'f32', length: 'N', expect: { expression: '(i - 50) * 10.5' } } as const;
  const body = 'y[i] = (f32(i) - 50) * 10.5 + select(0, 1e-3 * K, i == 50) + select(0.0, 9, K == 3); _ = x[0];';
  const engines = [engine('cancels', body, { parameters: { K: [1, 2, 3, 4] } })];
  const { trials } = await server.run(squares({ buffers: { x: X, y }, engines, timing }));
  expect(statusBy('K', trials)).toEqual({ 1: 'ok', 2: 'ok', 3: 'wrong-result', 4: 'ok' });
});

test.each(['u32', 'f32'] as const)(
  'a config of %s that is wrong in its first run fails, though its second is right',
  async (type) => {
    const buffers = {
      x: { type, length: 'N', fill: { expression: '2' } },
      y: { type, length: 'N', expect: { expression: '4' } },
    } as const;
    const engines = [{ name: 'racy', ...kernel(`let flaky = 1; ${SQUARE}`, { type }) }];
    const { trials } = await server.run(squares({ buffers, engines, timing }));
    expect(trialOf(trials, 'racy')).toMatchObject({
      status: 'wrong-result',
      error: {
        maxError: 4,
        message: 'y[0] is 0, but should be 4. 100 of 100 elements differ. A second run gave the right results.',
      },
    });
  },
);

test('data arrives whole in both directions, in chunks that grow', async () => {
  const N = 3_000_001;
  const job = squares({
    problem: { N },
    buffers: UNSTATED,
    engines: [variants(1)],
    verify: { reference: kernel(), audit: false },
    keepOutputs: true,
  });
  const { trials, outputs } = await server.run(job);
  expect(tally(trials)).toEqual({ 'variants ok': 1 });
  const squared = Float32Array.from({ length: N }, (_, index) => (1 + (index % 9)) ** 2);
  expect(Buffer.from(squared.buffer).equals(outputs.y)).toBe(true);
});
