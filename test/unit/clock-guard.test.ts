import { expect, test } from 'vitest';
import { ClockGuard, GPU_POLICY } from '../../src/timing/clock-guard.js';
import { cycle, scriptedClock } from './scripted.js';

const POLICY = { ...GPU_POLICY, tolerance: 0.04, maxRetakes: 3, warmUpMs: 700, patienceMs: 1500 };
const RAMP_MS = 350;

/** A warmed device that runs at a steady third of its speed from being idle until it has had some load. */
async function warmDevice() {
  const clock = scriptedClock();
  const device = { clock, guard: new ClockGuard(POLICY, clock), loadedMs: 0, throttle: 1 };
  const factor = () => device.throttle * (device.loadedMs < RAMP_MS ? 3 : 1);
  device.load = async () => {
    clock.ms += 10;
    device.loadedMs += 10;
    return factor();
  };
  const steadyRun = () => ({ spansMs: [5 * factor()], sentinelsMs: [factor(), factor()] });
  device.take = (run = steadyRun) => device.guard.take(async () => run(), device.load);
  await device.guard.begin(device.load);
  return device;
}

test('a cold device is warmed by time, though its slow clock looks stable', async () => {
  const { clock, guard, take } = await warmDevice();
  expect(clock.ms).toBeGreaterThanOrEqual(POLICY.warmUpMs);
  expect(await take()).toEqual({ spansMs: [5] });
  expect(guard.report).toMatchObject({ retakes: 0, shifted: false });
});

test('a later job waits only until the known speed is back', async () => {
  const device = await warmDevice();
  [device.loadedMs, device.clock.ms] = [0, 0];
  await device.guard.begin(device.load);
  expect(device.loadedMs).toBeGreaterThanOrEqual(RAMP_MS);
  expect(device.clock.ms).toBeLessThan(POLICY.warmUpMs);
});

test('only a slow device is boosted, and a long boost does not use up the patience', async () => {
  const device = await warmDevice();
  let boosts = 0;
  const boost = async () => {
    boosts++;
    device.clock.ms += 2 * POLICY.patienceMs;
  };
  await device.guard.begin(device.load, boost);
  expect(boosts).toBe(0);
  device.loadedMs = 0;
  await device.guard.begin(device.load, boost);
  expect([boosts, device.loadedMs]).toEqual([1, RAMP_MS]);
});

test('a batch taken after idling is taken again, and the next job starts a new report', async () => {
  const device = await warmDevice();
  device.loadedMs = 0;
  expect(await device.take()).toEqual({ spansMs: [5] });
  expect(device.guard.report).toMatchObject({ retakes: 1, shifted: false });
  await device.guard.begin(device.load);
  expect(device.guard.report.retakes).toBe(0);
});

test.each([
  [[1, 1.03], 9],
  [[2, 1], 5],
  [[1, 2], 5],
  [[Number.NaN, 2], 5],
])('with sentinels of %j around a span of 9 ms, %d ms is kept', async (sentinelsMs, keptMs) => {
  const { take } = await warmDevice();
  const batches = [
    { spansMs: [9], sentinelsMs },
    { spansMs: [5], sentinelsMs: [1, 1] },
  ];
  expect(await take(cycle(batches))).toEqual({ spansMs: [keptMs] });
});

test('retakes have a cap, and then the least drifted batch is kept and marked', async () => {
  const { guard, take } = await warmDevice();
  const batches = [4, 2, 3, 5, 1].map((factor) => ({ spansMs: [5 * factor], sentinelsMs: [factor, factor] }));
  expect(await take(cycle(batches))).toEqual({ spansMs: [10], slowdown: 2 });
  expect(guard.report.retakes).toBe(POLICY.maxRetakes);
});

test.each([2, 0.5])('a lasting change of times by %d becomes the new normal, and is reported', async (throttle) => {
  const device = await warmDevice();
  await device.take();
  device.throttle = throttle;
  expect(await device.take()).toEqual({ spansMs: [5 * throttle] });
  expect(device.guard.report.shifted).toBe(true);
});

test('spans that are zero, negative or not finite are never kept', async () => {
  const { take } = await warmDevice();
  const batches = [[0], [0, 4, -1, Number.NaN, Infinity, 5]].map((spansMs) => ({ spansMs, sentinelsMs: [1, 1] }));
  expect(await take(cycle(batches))).toEqual({ spansMs: [4, 5] });
});

test('a timer that gives only zeros is a clear fault', async () => {
  const device = await warmDevice();
  device.throttle = 0;
  await expect(device.take()).rejects.toMatchObject({
    status: 'runtime-error',
    message: expect.stringContaining('no positive time'),
  });
});
