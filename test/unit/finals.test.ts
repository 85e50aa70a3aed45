import { expect, test } from 'vitest';
import { holdFinals, mightWin } from '../../src/timing/finals.js';
import { estimate, median } from '../../src/timing/statistics.js';
import { Random } from '../../src/util/random.js';
import { scriptedClock, scriptedSubject } from './scripted.js';

/** Finalists on one device, whose runs take `factorAt(now)` times their true time. */
function field(timesMs, factorAt) {
  const clock = scriptedClock();
  const finalists = timesMs.map((ms) => ({
    subject: scriptedSubject(() => ms * factorAt(clock.ms), { clock }),
    screenedMs: ms,
  }));
  const hold = (seed = 0) => holdFinals(finalists, { statistic: 'median', random: new Random(seed), clock });
  return { finalists, hold };
}

test.each([0, 1, 2, 3, 4])('interleaving beats a drift that fools timing in sequence (seed %d)', async (seed) => {
  const [timesMs, speedingUp] = [[1, 1.05], (nowMs) => 1 + 0.5 * Math.exp(-nowMs / 150)];
  const results = await field(timesMs, speedingUp).hold(seed);
  const inSequence = [];
  for (const { subject } of field(timesMs, speedingUp).finalists) {
    inSequence.push(median(await subject.timer('sample').take(50)));
  }
  expect(inSequence[0]).toBeGreaterThan(inSequence[1]);
  expect(median(results[0].samplesMs)).toBeLessThan(median(results[1].samplesMs));
});

test('results come in the order of the finalists', async () => {
  const results = await field([3, 1, 2], () => 1).hold();
  expect(results.map(({ samplesMs }) => median(samplesMs))).toEqual([3, 1, 2]);
  expect(results[1]).toMatchObject({ converged: true, dropped: false });
});

test('a slower config does not win by leaving before the device slows', async () => {
  for (let seed = 0; seed < 20; seed++) {
    const random = new Random(seed);
    const { hold } = field([1, 1.002, 1.03], (nowMs) => (1 + 0.04 * random.next()) * (1 + (0.12 * nowMs) / 350));
    const [first, second, slowest] = (await hold(seed)).map(({ samplesMs }) => median(samplesMs));
    expect(slowest).toBeGreaterThan(Math.min(first, second));
  }
});

test('finalists that never settle still end, not converged', async () => {
  const random = new Random(1);
  const results = await field([1, 1], () => 0.1 + 2 * random.next()).hold();
  expect(results.map(({ converged }) => converged)).toEqual([false, false]);
});

test.each([
  [{ timeMs: 1 }, true],
  [{ timeMs: 2 }, false],
  [{ timeMs: 2, uncertaintyMs: 1 }, true],
  [{ timeMs: 2, slowdown: 2 }, true],
])('against a best of 1 ms, %j might win: %s', (config, expected) => {
  expect(mightWin(config, { timeMs: 1 })).toBe(expected);
});

test('an error that a whole submit shares shows in the uncertainty', async () => {
  let covered = 0;
  for (let seed = 0; seed < 100; seed++) {
    const random = new Random(seed);
    const clock = scriptedClock();
    const take = async (slots) => Array(slots).fill(0.97 + 0.06 * random.next());
    const subject = { minSpanMs: 0, timer: () => ({ take }) };
    const [{ samplesMs }] = await holdFinals([{ subject, screenedMs: 0.1 }], { statistic: 'median', random, clock });
    const { timeMs, uncertaintyMs } = estimate(samplesMs, 'median');
    covered += Number(Math.abs(timeMs - 1) <= uncertaintyMs);
  }
  expect(covered).toBeGreaterThanOrEqual(85);
});
