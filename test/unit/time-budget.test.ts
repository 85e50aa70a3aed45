import { expect, test } from 'vitest';
import { TimeBudget } from '../../src/tuner/time-budget.js';

/** Gives a job's whole time, where each case uses all its search's and then `overhead` more, and 0.8 s on its finals. */
async function simulate(maxSeconds: number, caseCount: number, overhead: number) {
  const usage = { elapsedMs: 0 };
  const budget = new TimeBudget(maxSeconds, caseCount, usage);
  const searches: number[] = [];
  for (let done = 0; done < caseCount; done++) {
    await budget.spendOnCase(done, async ({ seconds, hasFinals }) => {
      searches.push(seconds);
      usage.elapsedMs += 1000 * (seconds + overhead + (hasFinals ? 0.8 : 0));
    });
  }
  return { seconds: usage.elapsedMs / 1000, searches };
}

test.each([
  [4, 24],
  [30, 24],
  [60, 24],
  [10, 3],
])('%d s holds for %d cases, and the last of them is still searched', async (maxSeconds, caseCount) => {
  const { seconds, searches } = await simulate(maxSeconds, caseCount, 0.05);
  expect(seconds).toBeLessThanOrEqual(maxSeconds);
  expect(seconds).toBeGreaterThan(0.75 * maxSeconds);
  expect(searches.at(-1)).toBeGreaterThan(0);
});

test('a job with one case searches for all its time', async () => {
  expect((await simulate(4, 1, 0.05)).searches).toEqual([4]);
});

test('a case whose data takes longer than its share is searched all the same, and the limit holds', async () => {
  const usage = { elapsedMs: 0 };
  const budget = new TimeBudget(70, 20, usage);
  const trials = Array(20).fill(0);
  for (const done of trials.keys()) {
    await budget.spendOnCase(done, async ({ seconds, elapsedSeconds, noteTrial }) => {
      usage.elapsedMs += done === 10 ? 5000 : 300;
      do {
        usage.elapsedMs += 100;
        trials[done]++;
        noteTrial();
      } while (elapsedSeconds() < seconds);
    });
  }
  expect(Math.min(...trials)).toBeGreaterThan(15);
  expect(usage.elapsedMs).toBeLessThanOrEqual(70_000);
});
