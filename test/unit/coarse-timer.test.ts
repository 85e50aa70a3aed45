import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Pacer } from '../../src/device/pacer.js';
import { ClockGuard, GPU_POLICY } from '../../src/timing/clock-guard.js';
import { commonStepMs, SpanStretcher } from '../../src/timing/coarse-timer.js';
import { holdFinals } from '../../src/timing/finals.js';
import { SlotTimer, TimerPool } from '../../src/timing/slot-timer.js';
import { Random } from '../../src/util/random.js';
import { scriptedClock } from './scripted.js';

const SEEDED = { seed: 1, numRuns: 300 };
const anyMs = (min, max) => fc.double({ min, max, noNaN: true });

/** A kernel of `runMs` under a timer that rounds each reading down to its step. */
function rounding({ stepMs, runMs, isMeasured = false, prepareMs = 0, startMs = 0.0137 }) {
  const seen = { tooShort: 0, longestMs: 0 };
  let nowMs = startMs;
  const span = (ms) => {
    const start = Math.floor(nowMs / stepMs);
    nowMs += ms;
    seen.longestMs = Math.max(seen.longestMs, ms);
    return (Math.floor(nowMs / stepMs) - start) * stepMs;
  };
  const stretcher = new SpanStretcher({
    timer: { stepMs, readBackMs: 1 },
    runMs: isMeasured ? runMs : span(runMs),
    isMeasured,
    needsPreparing: prepareMs > 0,
    maxBatchMs: 100,
    onTooShort: () => seen.tooShort++,
  });
  const queue = async (slots, runs) => {
    const eachMs = runs > 1 ? prepareMs : 0;
    const spansMs = Array.from({ length: slots }, () => span(runs * (runMs + eachMs)));
    return { spansMs, overheadMs: span(runs * eachMs) };
  };
  return { seen, take: (slots, runs = 1) => stretcher.take(slots, runs, queue) };
}

describe('a timer that rounds', () => {
  test.each([0.1, 0.065536, 1e-6])('to %s ms shows its step', (stepMs) => {
    expect(commonStepMs([0, 2, 7, 4, 9].map((steps) => steps * stepMs))).toBeCloseTo(stepMs, 9);
  });

  test('gives all its samples in the first batch, where a run has been measured before', async () => {
    const { take, seen } = rounding({ stepMs: 0.1, runMs: 0.003, isMeasured: true });
    expect(await take(3)).toHaveLength(3);
    expect(seen.longestMs).toBeCloseTo(6.4, 1);
  });

  test('to 100 µs gives any kernel from 2 µs up to within 2.5 %, in short submits', async () => {
    const property = fc.asyncProperty(anyMs(0.002, 20), anyMs(0, 1), async (runMs, startMs) => {
      const { take, seen } = rounding({ stepMs: 0.1, runMs, startMs });
      for (const ms of await take(3)) expect(Math.abs(ms / runMs - 1)).toBeLessThan(0.025);
      expect(seen.tooShort).toBe(0);
      expect(seen.longestMs).toBeLessThan(51);
    });
    await fc.assert(property, SEEDED);
  });

  test('leaves out the time of putting inputs back, or else warns', async () => {
    const property = fc.asyncProperty(anyMs(0.002, 5), anyMs(0.001, 6), async (runMs, prepareMs) => {
      const { take, seen } = rounding({ stepMs: 0.1, runMs, prepareMs });
      const [ms] = await take(1);
      expect(ms).toBeGreaterThan(0);
      if (seen.tooShort === 0) expect(Math.abs(ms / runMs - 1)).toBeLessThan(0.065);
      if (prepareMs < 5 * runMs && runMs > 0.01) expect(seen.tooShort).toBe(0);
      expect(seen.longestMs).toBeLessThan(100);
    });
    await fc.assert(property, SEEDED);
  });

  test('to 100 ms cannot be outlasted, and says so', async () => {
    const { take, seen } = rounding({ stepMs: 100, runMs: 0.01 });
    expect((await take(1))[0]).toBeGreaterThan(0);
    expect(seen.tooShort).toBe(1);
  });
});

test.each([
  [100, 3],
  [1, 1],
])('with read-backs of %s ms, the finals have %s batches in flight', async (readBackMs, expected) => {
  const clock = scriptedClock();
  let [inFlight, most] = [0, 0];
  const finalists = [1, 2, 3].map((screenedMs) => {
    const queue = async (slots) => {
      most = Math.max(most, ++inFlight);
      await clock.sleep(1);
      inFlight--;
      return Array(slots).fill(screenedMs);
    };
    const timer = (name) => new SlotTimer(name, queue, { pool: new TimerPool(), coolDownPercent: 0, clock });
    return { screenedMs, subject: { minSpanMs: 0, traits: { stepMs: 0, readBackMs }, timer } };
  });
  const measured = await holdFinals(finalists, { statistic: 'median', random: new Random(1), clock });
  expect([most, measured.map(({ samplesMs }) => samplesMs[0])]).toEqual([expected, [1, 2, 3]]);
});

test('a sample during which the tab was hidden is taken again once it shows', async () => {
  const pacer = new Pacer();
  const pausesAtStart = [];
  const taken = pacer.undisturbed(async () => {
    if (pausesAtStart.push(pacer.pause) === 1) pacer.set('hidden', true);
    return pausesAtStart.length;
  });
  setTimeout(() => pacer.set('hidden', false));
  expect([await taken, pausesAtStart]).toEqual([2, [undefined, undefined]]);
});

test.each([
  { coolsInMs: 6000, spansMs: [5], rests: [2000, 5000], shifted: false },
  { coolsInMs: Infinity, spansMs: [7.5], rests: [2000, 5000, 15_000], shifted: true },
])('a hot device that cools in $coolsInMs ms rests for $rests', async ({ coolsInMs, spansMs, rests, shifted }) => {
  const clock = scriptedClock();
  let hotForMs = 0;
  const rest = async (ms) => {
    hotForMs -= ms;
    await clock.sleep(ms);
  };
  const guard = new ClockGuard({ ...GPU_POLICY, cooling: { restsMs: [2000, 5000, 15_000], rest } }, clock);
  const factor = () => (hotForMs > 0 ? 1.5 : 1);
  const load = async () => {
    clock.ms += 10;
    return factor();
  };
  const take = () => guard.take(async () => ({ spansMs: [5 * factor()], sentinelsMs: [factor(), factor()] }), load);
  await guard.begin(load);
  await take();
  hotForMs = coolsInMs;
  expect(await Promise.all([take(), take()])).toEqual([{ spansMs }, { spansMs }]);
  expect([clock.sleeps, guard.report.shifted]).toEqual([rests, shifted]);
});

test('a device that is slow again after each rest spends little more time resting than working', async () => {
  const clock = scriptedClock();
  const guard = new ClockGuard({ ...GPU_POLICY, cooling: { restsMs: [5000], rest: clock.sleep } }, clock);
  const load = (readingMs) => async () => {
    clock.ms += 10;
    return readingMs;
  };
  await guard.begin(load(1));
  for (let slowdown = 1; slowdown <= 30; slowdown++) await guard.settle(load(1.5 ** slowdown));
  const restedMs = 5000 * clock.sleeps.length;
  expect(restedMs).toBeGreaterThan(20_000);
  expect(restedMs).toBeLessThanOrEqual(20_000 + clock.ms - restedMs);
});
