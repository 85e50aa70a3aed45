import { expect, test } from 'vitest';
import { RunnerDied } from '../../src/device/device.js';
import { TrialFault } from '../../src/spec/faults.js';
import { countedJob, planOn, tuneScripted } from '../support/scripted-device.js';

const statusesOf = ({ records }) => Object.fromEntries(records.map(({ trial }) => [trial.config.K, trial.status]));

test('the finals decide among leaders that screening ranked the other way', async () => {
  const screened = [3, 1, 1.01, 2];
  const { result, winners } = await tuneScripted(countedJob(4), (k, turn) =>
    turn === 'finals' && k === 1 ? 1.2 : screened[k],
  );
  expect(result.best).toMatchObject({ config: { K: 2 }, timeMs: 1.01 });
  expect(winners).toMatchObject([{ config: { K: 2 }, deviceId: 'scripted' }]);
});

test('a finalist that turns out wrong fails alone, and the next one wins', async () => {
  const tuned = await tuneScripted(countedJob(3), (k, turn) => {
    if (k === 0 && turn === 'finals') throw new TrialFault('wrong-result', { message: 'It raced.' });
    return 1 + k / 100;
  });
  expect(statusesOf(tuned)).toEqual({ 0: 'wrong-result', 1: 'ok', 2: 'ok' });
  expect(tuned.result.best.config).toEqual({ K: 1 });
});

test('only a config that kills its runner again when alone has lost the device', async () => {
  const deaths = new Map([
    [1, 1],
    [2, Infinity],
  ]);
  const tuned = await tuneScripted(countedJob(4), (k) => {
    if (!(deaths.get(k) > 0)) return 1 + k;
    deaths.set(k, deaths.get(k) - 1);
    throw new RunnerDied('It crashed.', false);
  });
  expect(statusesOf(tuned)).toEqual({ 0: 'ok', 1: 'ok', 2: 'device-lost', 3: 'ok' });
});

test('a second attempt runs only the configs that the first did not', async () => {
  const job = countedJob(6);
  const first = await tuneScripted(job, (k) => 6 - k);
  const records = first.records
    .filter(({ trial }) => trial.config.K < 4)
    .map((each) => ({ ...each, deviceId: 'scripted' }));
  const run: number[] = [];
  const script = (k, turn) => {
    if (turn === 'trial') run.push(k);
    return 6 - k;
  };
  const { result } = await tuneScripted(job, script, {
    earlierAttempt: async () => ({ result: planOn(job).initialResult(), records }),
  });
  expect(run.sort()).toEqual([4, 5]);
  expect(result).toMatchObject({ progress: { done: 6 }, best: { config: { K: 5 } } });
});

test('trials that the history has are not run', async () => {
  const { records } = await tuneScripted(countedJob(3), (k) => 1 + k);
  const reusableTrial = async (key) => ({ jobId: 'first', ...records.find(({ reuseKey }) => reuseKey === key) });
  const { result } = await tuneScripted(countedJob(3), () => expect.unreachable(), { reusableTrial });
  expect(result).toMatchObject({ progress: { done: 3, reused: 3 }, best: { config: { K: 0 } } });
});

test("the winner's time is this device's own, however many remote trials tie for the lead", async () => {
  const job = countedJob(500);
  const remote = (await tuneScripted(job, () => 1)).records.map(({ trial, ...record }) => ({
    ...record,
    trial: { ...trial, finalist: undefined },
    deviceId: 'twin',
  }));
  // This device is the slower one, so each config that it times again falls behind the rest.
  const { result, records } = await tuneScripted(job, () => 2, {
    earlierAttempt: async () => ({ result: planOn(job).initialResult(), records: remote }),
  });
  expect(result.best.timeMs).toBe(2);
  expect(records.find(({ trial }) => trial.config.K === result.best.config.K).trial.measuredOn).toBeUndefined();
});

test('an abort ends the tuning with its reason', async () => {
  const stopper = new AbortController();
  const script = (k) => {
    if (k === 3) stopper.abort(new Error('Enough.'));
    return 1;
  };
  await expect(tuneScripted(countedJob(100), script, {}, stopper.signal)).rejects.toThrow('Enough.');
});
