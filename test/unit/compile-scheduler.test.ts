import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CompileScheduler } from '../../src/device/compiling/compile-scheduler.js';
import { ShaderLocations } from '../../src/device/compiling/shader-locations.js';
import { DeviceLock } from '../../src/device/device-lock.js';
import { RunnerPool } from '../../src/device/runners/runner-pool.js';
import { range } from '../../src/util/collections.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** How many of a cold device's eight runners are opened for these compiles, of `ms` each. */
async function openedFor(compiles: { count: number; ms: number; isForTrial: boolean }[]): Promise<number> {
  let opened = 0;
  const pool = new RunnerPool(async () => {
    opened++;
    return { isAlive: true, ended: new Promise(() => {}), call: async () => {} };
  });
  const device = { info: { limits: {} }, runnerCount: 8, memoryBytes: 2 ** 30, pool, lock: new DeviceLock() };
  const options = {
    meter: { addPhase() {} },
    signal: new AbortController().signal,
    shaders: new ShaderLocations(8),
    onUse() {},
  };
  const scheduler = new CompileScheduler({ dataset: {}, plannedTrials: compiles[0].count }, device, options);
  for (const { count, ms, isForTrial } of compiles) {
    const all = Promise.all(
      range(count).map((index) =>
        scheduler.withCompiler({ code: `${ms} ${index}`, dispatches: [] }, () => sleep(ms), { isForTrial }),
      ),
    );
    await vi.runAllTimersAsync();
    await all;
  }
  scheduler.close();
  return opened;
}

test.each([
  ['a few quick trials', 1, [{ count: 12, ms: 30, isForTrial: true }]],
  [
    'those, and then slow compiles for the finals and the audit',
    1,
    [
      { count: 12, ms: 30, isForTrial: true },
      { count: 4, ms: 900, isForTrial: false },
    ],
  ],
  ['a few slow trials', 8, [{ count: 12, ms: 900, isForTrial: true }]],
  ['some more quick trials', 3, [{ count: 48, ms: 30, isForTrial: true }]],
  ['many trials', 8, [{ count: 384, ms: 30, isForTrial: true }]],
])('%s open %i runner(s)', async (_, runners, compiles) => {
  expect(await openedFor(compiles)).toBe(runners);
});
