import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { CompileScheduler } from '../../src/device/compiling/compile-scheduler.js';
import { ShaderLocations } from '../../src/device/compiling/shader-locations.js';
import { DeviceLock } from '../../src/device/device-lock.js';
import { Runner } from '../../src/device/runners/runner.js';
import { RunnerPool } from '../../src/device/runners/runner-pool.js';
import { range } from '../../src/util/collections.js';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

function schedulerOver(pool, { runnerCount, plannedTrials, software = false }) {
  const device = { info: { limits: {}, software }, runnerCount, memoryBytes: 2 ** 30, pool, lock: new DeviceLock() };
  const options = {
    meter: { addPhase() {} },
    signal: new AbortController().signal,
    shaders: new ShaderLocations(runnerCount),
    onUse() {},
  };
  return new CompileScheduler({ dataset: {}, plannedTrials }, device, options);
}

/** How many of a cold device's eight runners are opened for these compiles, of `ms` each. */
async function openedFor(compiles: { count: number; ms: number; isForTrial: boolean }[]): Promise<number> {
  let opened = 0;
  const pool = new RunnerPool(async () => {
    opened++;
    return { isAlive: true, ended: new Promise(() => {}), call: async () => {} };
  });
  const scheduler = schedulerOver(pool, { runnerCount: 8, plannedTrials: compiles[0].count });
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

test.each([
  ['go on while no other is wanted', { abandoned: 2 }, false],
  ['go on beside a wanted one', { abandoned: 1, wantedMs: 3000 }, false],
  ['go on where the wanted one was cached', { abandoned: 2, wantedMs: 1 }, false],
  ['are ended where they hold up a wanted one', { abandoned: 2, wantedMs: 3000 }, true],
  ['are ended with their case', { abandoned: 1, closes: true }, true],
  ['are ended on a software adapter', { abandoned: 1, software: true }, true],
])('abandoned compiles %s', async (_, { abandoned, wantedMs, closes, software }, isKilled) => {
  const kill = vi.fn();
  const runner = new Runner((reply) => ({ ended: new Promise(() => {}), send: ({ call }) => reply({ call }), kill }));
  const scheduler = schedulerOver(new RunnerPool(async () => runner), { runnerCount: 1, plannedTrials: 9, software });
  const compile = (ms, wishes) => scheduler.withCompiler({ code: `${ms}`, dispatches: [] }, () => sleep(ms), wishes);
  const search = new AbortController();
  for (const index of range(abandoned)) void compile(9000 + index, { unwanted: search.signal });
  await vi.advanceTimersByTimeAsync(100);
  search.abort();
  if (wantedMs) void compile(wantedMs);
  if (closes) scheduler.close();
  await vi.advanceTimersByTimeAsync(2000);
  expect(kill.mock.calls.length > 0).toBe(isKilled);
});
