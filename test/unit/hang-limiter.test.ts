import { expect, test } from 'vitest';
import { RunnerDied } from '../../src/device/device.js';
import { HangLimiter } from '../../src/device/hang-limiter.js';
import { TrialFault } from '../../src/spec/faults.js';
import { scriptedClock } from './scripted.js';

function failing(hasWatchdog: boolean) {
  const [clock, limiter] = [scriptedClock(), new HangLimiter(hasWatchdog)];
  const failAfter = (ms: number, error: Error) =>
    limiter
      .watch(async () => {
        clock.ms += ms;
        throw error;
      }, clock)
      .catch((thrown) => thrown);
  return { clock, limiter, failAfter };
}

test('a kernel that the system resets is blamed at once, and no minute has over three resets', async () => {
  const { clock, limiter, failAfter } = failing(true);
  const resetsMs: number[] = [];
  for (let config = 0; config < 10; config++) {
    await limiter.pause(clock);
    expect(await failAfter(2000, new RunnerDied('The device was lost.', false))).toMatchObject({
      status: 'device-lost',
    });
    resetsMs.push(clock.ms);
  }
  expect(limiter.count).toBe(10);
  for (const [index, ms] of resetsMs.slice(3).entries()) expect(ms - resetsMs[index]).toBeGreaterThan(60_000);
});

test('a timeout counts too, since killing the runner does not stop its kernel', async () => {
  const { limiter, failAfter } = failing(true);
  expect(await failAfter(500, new TrialFault('timeout', { message: '' }))).toMatchObject({ status: 'timeout' });
  expect(limiter.count).toBe(1);
});

test.each([
  ['a quick crash', true, 10, false],
  ['a runner killed for another trial', true, 5000, true],
  ['a machine without a watchdog', false, 5000, false],
])('%s is no hang, and costs no pause', async (_, hasWatchdog, ms, wasKilled) => {
  const { clock, limiter, failAfter } = failing(hasWatchdog);
  const startMs = clock.ms;
  expect(await failAfter(ms, new RunnerDied('Gone.', wasKilled))).toBeInstanceOf(RunnerDied);
  await limiter.pause(clock);
  expect([limiter.count, clock.ms - startMs]).toEqual([0, ms]);
});
