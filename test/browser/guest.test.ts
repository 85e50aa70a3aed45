import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { CLOSE } from '../../src/device/remote/index.js';
import { launchChromium } from '../support/chromium.mjs';
import { launchFirefox } from '../support/firefox.mjs';
import { startGuestServer } from '../support/guest-server.mjs';
import {
  engine,
  jobFile,
  kernel,
  SQUARE,
  slowJob,
  slowWhere,
  squares,
  UNSTATED,
  variants,
  X,
  Y,
} from '../support/jobs.js';
import { statusBy, tally, trialOf, warningCodes } from '../support/replies.js';

const PATIENT = { timeout: 60_000 };
const AUTO = { strategy: 'auto' } as const;

let chromium: Awaited<ReturnType<typeof launchChromium>>;
beforeAll(async () => {
  chromium = await launchChromium({ webgpu: true });
});
afterAll(() => chromium?.close());

async function open({ fragment = '&autoStart', inPage = undefined, ...options } = {}) {
  const server = await startGuestServer(options);
  const context = await chromium.newContext({ viewport: { width: 390, height: 700 } });
  onTestFinished(() => context.close().then(() => server.close()));
  if (inPage) await context.addInitScript(inPage);
  const page = await context.newPage();
  await page.goto(server.link + fragment);
  const shows = (text) => expect.poll(() => page.textContent('#card'), PATIENT).toContain(text);
  return { server, context, page, shows };
}

describe.each([
  ['Chrome', () => launchChromium({ webgpu: true })],
  ['Firefox', launchFirefox],
])('%s', (name, launch) => {
  let [browser, server, page] = [];
  beforeAll(async () => {
    [browser, server] = await Promise.all([launch(), startGuestServer()]);
    page = await browser.newPage();
    await page.goto(`${server.link}&autoStart`);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  test("gives Dawn's verdict on each kind of fault", async () => {
    const { job, trials } = await server.run(jobFile('faults'));
    expect((await server.guest()).info.browser).toEqual({ name, version: expect.stringMatching(/^\d+/) });
    expect(job).toMatchObject({ status: 'succeeded', best: { engine: 'good', audit: { warnings: [] } } });
    expect(tally(trials)).toEqual({
      'good ok': 2,
      'idle wrong-result': 1,
      'drops-tail wrong-result': 1,
      'one-nan wrong-result': 1,
      'typo compile-error': 1,
      'too-wide unsupported': 1,
      'too-many-groups unsupported': 1,
    });
    expect(trialOf(trials, 'typo').error).toMatchObject({ line: 4 });
    expect(trialOf(trials, 'too-wide').error).toMatchObject({ limit: 'maxComputeWorkgroupSizeX', requested: 4096 });
    expect(trialOf(trials, 'one-nan').error).toMatchObject({ index: 777, got: 'NaN' });
  });

  test('fetches data once, even over a reload, and sends back outputs that a reference vouches for', async () => {
    const x = Float32Array.from({ length: 300_001 }, (_, index) => index % 1000);
    const job = squares({
      problem: { N: x.length },
      buffers: { ...UNSTATED, x: { ...X, fill: { blob: await server.upload(new Uint8Array(x.buffer)) } } },
      verify: { reference: kernel(), audit: false },
      keepOutputs: true,
    });
    const before = server.traffic.sentBytes;
    const { outputs } = await server.run(job);
    expect(Buffer.from(x.map((value) => value * value).buffer).equals(outputs.y)).toBe(true);
    await page.reload();
    expect((await server.run(job)).job.status).toBe('succeeded');
    expect(Math.floor((server.traffic.sentBytes - before) / x.byteLength)).toBe(1);
  });

  test("runs a workload's host functions", async () => {
    const shape = { threads: [256], blocks: [1], minGridSize: 0, bytes: 4096 };
    const workload = { name: 'rng', ...shape, generators: ['mtgp32'], types: ['u32'], distributions: ['uniform'] };
    const { trials } = await server.run({ workload, timing: { iterations: 1 }, verify: { audit: false } });
    expect(tally(trials)).toEqual({ 'mtgp32 ok': 1 });
  });

  test('its audit finds a write past the end', async () => {
    const engines = [engine('overruns', `${SQUARE} if (i == 0) { y[N + i] = x[N - 1] * x[N - 1]; }`)];
    const { job } = await server.run(squares({ engines, verify: {} }));
    expect(job.best.audit.warnings).toEqual([{ code: 'out-of-bounds', message: expect.stringContaining('index 100') }]);
  });
});

describe('the page', () => {
  test('waits for a click, keeps the screen on, shows its trials, fits a phone, and stops', async () => {
    const inPage = () => {
      const lock = { release: async () => globalThis.locks-- };
      globalThis.locks = 0;
      navigator.wakeLock.request = async () => ++globalThis.locks && lock;
    };
    const { server, page, shows } = await open({ fragment: '', inPage });
    await shows('Nothing runs until you press Start');
    expect(page.workers()).toHaveLength(0);
    await page.click('#start');
    await server.run(squares({ engines: [variants(3)] }));
    await shows('Trials3');
    expect(await page.evaluate('[locks, document.documentElement.scrollWidth]')).toEqual([1, 390]);
    const { gone } = await server.guest();
    await page.click('#stop');
    await expect.poll(() => [gone.aborted, page.workers().length], PATIENT).toEqual([true, 0]);
    expect(await page.evaluate('locks')).toBe(0);
  });

  test('stays stopped after a reload, even where its link starts by itself', async () => {
    const { server, page, shows } = await open();
    await server.guest();
    await page.click('#stop');
    await page.reload();
    await shows('Nothing runs until you press Start');
  });

  test('says where the browser has no WebGPU', async () => {
    const { page, shows } = await open({ inPage: () => delete Navigator.prototype.gpu });
    await shows('has no WebGPU');
    expect(await page.isVisible('#start')).toBe(false);
  });

  test('comes back after any end but a refusal, whose reason it shows as text', async () => {
    const { server, page, shows } = await open();
    const { gone } = await server.guest();
    server.disconnect(CLOSE.busy, 'Busy.');
    await expect.poll(() => gone.aborted, PATIENT).toBe(true);
    await server.guest();
    server.disconnect(CLOSE.refused, '<b>Withdrawn.</b>');
    await shows('<b>Withdrawn.</b>');
    await expect.poll(() => page.workers().length, PATIENT).toBe(0);
  });
});

describe('a job goes on', () => {
  test('over reloads and dropped connections, with each trial once', async () => {
    const { server, page } = await open();
    const tried = [];
    const onTrial = ({ config }) => {
      tried.push(config.K);
      if (tried.length % 2 === 1) server.disconnect();
      else if (tried.length < 8) page.reload().catch(() => {});
    };
    const { trials } = await server.run(slowJob(8), { onTrial });
    expect(tally(trials)).toEqual({ 'variants ok': 8 });
    expect(tried.toSorted()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  test('once a hidden tab is shown again, and times nothing meanwhile', async () => {
    const pauses = [];
    const { server, page, shows } = await open({ onPause: (pause) => pauses.push(pause) });
    const hide = (value) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, value);
    await server.guest();
    await hide(true);
    const statuses = [];
    const engines = [engine('right'), engine('typo', 'y[i] = z;')];
    const running = server.run(squares({ engines }), { onTrial: ({ status }) => statuses.push(status) });
    await shows('Bring it to the front');
    await expect.poll(() => statuses, PATIENT).toEqual(['compile-error']);
    await hide(false);
    await running;
    expect([statuses, pauses]).toEqual([
      ['compile-error', 'ok'],
      ['hidden', undefined],
    ]);
  });

  test('without the config that loses the device', async () => {
    const inWorkers = `
      const create = GPUDevice.prototype.createShaderModule;
      GPUDevice.prototype.createShaderModule = function (descriptor) {
        if (descriptor.code.includes('fatal')) this.destroy();
        return create.call(this, descriptor);
      }`;
    const { server } = await open({ inWorkers });
    const { trials } = await server.run(squares({ engines: [engine('bad', `let fatal = 1; ${SQUARE}`), variants(2)] }));
    expect([trialOf(trials, 'bad').status, tally(trials)['variants ok']]).toEqual(['device-lost', 2]);
  });

  test('without the config that kills the tab twice', async () => {
    const inPage = () => {
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (message) {
        if (message.request?.argument?.program?.code.includes('fatal')) console.log('fatal');
        else post.call(this, message);
      };
    };
    const { server, context, page } = await open({ inPage });
    let crashes = 0;
    const crashOnFatal = (tab) =>
      tab.on('console', async (message) => {
        if (message.text() !== 'fatal') return;
        crashes++;
        const crashed = tab.waitForEvent('crash');
        (await context.newCDPSession(tab)).send('Page.crash').catch(() => {});
        await crashed;
        await crashOnFatal(await context.newPage()).goto(`${server.link}&autoStart`);
      });
    crashOnFatal(page);
    const { trials } = await server.run(squares({ engines: [engine('bad', `let fatal = 1; ${SQUARE}`), variants(3)] }));
    expect([crashes, trialOf(trials, 'bad').status, tally(trials)['variants ok']]).toEqual([2, 'device-lost', 3]);
  });
});

describe('a poor timer', () => {
  /** Longer than the kernels take, as Chrome's 100 µs is on a GPU. */
  const ROUNDED = `
    const size = 8 * 2 * 515;
    const mapped = GPUBuffer.prototype.getMappedRange;
    GPUBuffer.prototype.getMappedRange = function (...range) {
      const bytes = mapped.apply(this, range);
      return this.size === size ? new BigUint64Array(bytes.slice(0)).map((ns) => ns - (ns % 300_000n)).buffer : bytes;
    }`;
  const NO_TIMESTAMPS = `
    const { get } = Object.getOwnPropertyDescriptor(GPUAdapter.prototype, 'features');
    Object.defineProperty(GPUAdapter.prototype, 'features', {
      get() { return [...get.call(this)].filter((name) => name !== 'timestamp-query'); },
    })`;
  const contest = (body) => [
    engine('contest', `${slowWhere('SLOW == 1', 400)} ${body}`, { parameters: { SLOW: [1, 0] } }),
  ];

  test('that rounds is outlasted by many runs in a span, also of a kernel that works in place', async () => {
    const { server } = await open({ inWorkers: ROUNDED });
    const shared = await server.run(squares({ engines: contest(SQUARE), timing: AUTO }));
    const best = shared.trials.find(({ config }) => config.SLOW === 0);
    expect(shared.job.best.config).toEqual({ SLOW: 0 });
    // It aims at 19 ms, where an exact timer would have 0.5.
    expect(Math.max(...best.samplesMs) * best.runsPerSample).toBeGreaterThan(3);

    const buffers = { x: X, y: { ...Y, fill: X.fill } };
    const inPlace = await server.run(squares({ engines: contest('y[i] *= x[i];'), buffers, timing: AUTO }));
    expect(statusBy('SLOW', inPlace.trials)).toEqual({ 0: 'ok', 1: 'ok' });
    expect(inPlace.job.best.config).toEqual({ SLOW: 0 });
  });

  test('without timestamps is the wall clock, with a warning', async () => {
    const { server } = await open({ inWorkers: NO_TIMESTAMPS });
    const { job } = await server.run(squares({ engines: contest(SQUARE), timing: AUTO }));
    expect([job.best.config, job.device.timer]).toEqual([{ SLOW: 0 }, 'wall-clock']);
    expect(warningCodes(job)).toContain('wall-clock');
  });
});
