import { expect, test } from 'vitest';
import { ClockGuard, GPU_POLICY, SOFTWARE_POLICY } from '../../src/timing/clock-guard.js';
import { takeSecondLooks } from '../../src/timing/second-looks.js';
import { Random } from '../../src/util/random.js';
import { scriptedClock } from './scripted.js';

/** 200 configs from 1 to 3 ms, and a hopeless one. Those that `isHit` were screened at three times their true time. */
async function lookAt(isHit, { seed = 0, policy = GPU_POLICY, mostMs = Infinity } = {}) {
  const clock = scriptedClock();
  const guard = new ClockGuard(policy, clock);
  const configs = [...Array.from({ length: 200 }, (_, index) => 1 + index / 100), 50].map((trueMs, index) => ({
    trueMs,
    trial: { timeMs: trueMs * (isHit(index) ? 3 : 1.02) },
  }));
  const seen: number[] = [];
  const look = async ({ trueMs, trial }) => {
    clock.ms += trueMs;
    seen.push(trueMs);
    guard.compare(trial.timeMs, trueMs);
  };
  const drift = () => (guard.seesInterruptions ? guard.report : undefined);
  const ranked = configs.toSorted((left, right) => left.trial.timeMs - right.trial.timeMs);
  await takeSecondLooks(ranked, { drift, clock, random: new Random(seed), searchedMs: 1000, mostMs, look });
  return { seen, report: guard.report };
}

test('a device of its own gets spot checks only', async () => {
  const { seen, report } = await lookAt(() => false);
  expect([seen.length, report.interruptions]).toEqual([40, 0]);
});

test.each([0, 1, 2, 3, 4])(
  'on a shared device a best that looked like a loser is timed again (seed %d)',
  async (seed) => {
    const { seen, report } = await lookAt((index) => index % 5 === 0, { seed });
    expect(seen).toContain(1);
    expect(seen).not.toContain(50);
    expect(report.interruptions).toBeGreaterThan(10);
  },
);

test('a time limit ends them, and a software adapter gets none', async () => {
  expect((await lookAt(() => true, { mostMs: 10 })).seen.length).toBeLessThanOrEqual(11);
  expect((await lookAt(() => true, { policy: SOFTWARE_POLICY })).seen).toEqual([]);
});

test.each([
  [1.28, 1, 0],
  [0.3, 0.05, 0],
  [13, 10, 0],
  [1.5, 1, 1],
  [0.4, 0.05, 1],
])('a span of %d ms, for work that has taken %d ms, counts as %d interruptions', (spanMs, leastMs, count) => {
  const guard = new ClockGuard(GPU_POLICY, scriptedClock());
  guard.compare(spanMs, leastMs);
  expect(guard.report.interruptions).toBe(count);
});
