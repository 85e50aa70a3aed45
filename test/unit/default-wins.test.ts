import { expect, test } from 'vitest';
import { TrialFault } from '../../src/spec/faults.js';
import { countedJob, planOn, tuneScripted } from '../support/scripted-device.js';

const withDefault = (count, fields = {}) => countedJob(count, fields, { default: { K: 0 } });
const historyOf = (records, jobIdOf = () => 'first') => ({
  async reusableTrial(key) {
    const record = records.find(({ reuseKey }) => reuseKey === key);
    return record && { jobId: jobIdOf(record.trial), ...record };
  },
});

test('a lead within the margin leaves the default as the winner, in look-ups too', async () => {
  const { result, winners } = await tuneScripted(withDefault(3), (k) => [1.005, 1, 2][k]);
  expect(result.best).toMatchObject({ config: { K: 0 }, timeMs: 1.005, speedup: 1, ties: [{ config: { K: 1 } }] });
  expect(result.engines[0].best).toMatchObject({ config: { K: 0 }, speedup: 1 });
  expect(winners).toMatchObject([{ config: { K: 0 } }]);
});

test.each([
  ['auto', 1],
  ['fixed-average', 0],
])('under %s timing, a lead of 2 percent makes config %d the winner', async (strategy, K) => {
  const { result } = await tuneScripted(withDefault(2, { timing: { strategy } }), (k) => [1.02, 1][k]);
  expect(result.best).toMatchObject({ config: { K }, speedup: [1, 1.02][K] });
});

test.each([1.005, 1.02])('reuse keeps the verdict on a default of %d ms, and runs nothing', async (ms) => {
  const first = await tuneScripted(withDefault(2), (k) => [ms, 1][k]);
  const { result } = await tuneScripted(withDefault(2), () => expect.unreachable(), historyOf(first.records));
  expect(result.best).toEqual(first.result.best);
});

test('a restart after the finals keeps their verdict', async () => {
  const job = withDefault(2, { cases: [{}] });
  const first = await tuneScripted(job, (k) => [1.02, 1][k]);
  const records = first.records.map((each) => ({ ...each, deviceId: 'scripted' }));
  const initial = planOn(job).initialResult();
  const earlierAttempt = async () => ({
    result: { ...initial, progress: { ...initial.progress, casesDone: 1 } },
    records,
  });
  const { result } = await tuneScripted(job, () => expect.unreachable(), { earlierAttempt });
  expect(result.cases[0].best).toMatchObject({ config: { K: 1 }, speedup: 1.02 });
});

test('a default that is reused from another job than the leader meets it in the finals', async () => {
  const { records } = await tuneScripted(withDefault(2), (k) => [1.5, 1][k]);
  const history = historyOf(records, ({ config }) => `job ${config.K}`);
  expect((await tuneScripted(withDefault(2), () => 1, history)).result.best).toMatchObject({ speedup: 1 });
});

test('a short budget goes to the default before the other contenders', async () => {
  const job = withDefault(6, { search: { strategy: 'exhaustive', maxSeconds: 3 } });
  const { result, records } = await tuneScripted(job, (k) => (k === 0 ? 51 : 50));
  expect(
    records
      .filter(({ trial }) => trial.finalist)
      .map(({ trial }) => trial.config.K)
      .sort(),
  ).toEqual([0, 1]);
  expect(result.best.speedup).toBe(1.02);
});

test.each([
  [101, 0],
  [400, 1],
])('where the budget has no room for a default of %d ms, config %d wins', async (ms, K) => {
  const job = withDefault(2, { search: { strategy: 'exhaustive', maxSeconds: 3 } });
  const { result, records } = await tuneScripted(job, (k) => [ms, 100][k]);
  expect(records.find(({ trial }) => trial.config.K === 0).trial.finalist).toBeUndefined();
  expect(result.best.config.K).toBe(K);
});

test("the winner must beat the fastest engine's default, and each engine's best its own", async () => {
  const job = withDefault(2);
  const other = { ...job.engines[0], name: 'other', parameters: { K: [2, 3] }, default: { K: 2 } };
  const { result } = await tuneScripted({ ...job, engines: [...job.engines, other] }, (k) => [2, 1, 1.005, 1.002][k]);
  expect(result.best).toMatchObject({ engine: 'other', config: { K: 2 }, speedup: 1 });
  expect(result.engines).toMatchObject([
    { rank: 2, best: { config: { K: 1 }, speedup: 2 } },
    { rank: 1, best: { config: { K: 2 }, speedup: 1 } },
  ]);
});

test.each([
  [1.005, 0],
  [1.03, 1],
])('over all cases, a default of %d ms makes config %d the winner', async (ms, K) => {
  const job = withDefault(2, { problem: { N: 1 }, cases: [{ N: 1 }, { N: 2 }] });
  const { result } = await tuneScripted(job, (k) => [ms, 1][k]);
  for (const best of [result.best, result.engines[0].best])
    expect(best).toMatchObject({ config: { K }, speedup: [1, ms][K] });
});

test('a default that fails gives a warning and no speedup', async () => {
  const { result } = await tuneScripted(withDefault(2), (k) => {
    if (k === 0) throw new TrialFault('wrong-result', { message: 'It is off by one.' });
    return 1;
  });
  expect(result.best.speedup).toBeUndefined();
  expect(result.warnings).toEqual([{ code: 'default-failed', message: expect.stringMatching(/"only".*off by one/) }]);
});

test('defaultOnly runs every default whatever the budget, nothing else, and leaves no winner for look-ups', async () => {
  const job = withDefault(3, { defaultOnly: true, search: { maxTrials: 1 } });
  const [first] = job.engines;
  const engines = [
    first,
    { ...first, name: 'unlisted', default: { K: 7 } },
    { ...first, name: 'none', default: undefined },
  ];
  const { records, winners } = await tuneScripted({ ...job, engines }, () => 1);
  expect(records.map(({ trial }) => trial.config.K).sort()).toEqual([0, 7]);
  expect(winners).toEqual([]);
});
