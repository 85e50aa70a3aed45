import { expect, test } from 'vitest';
import { type AuditScript, countedJob, tuneScripted } from '../support/scripted-device.js';

const WRONG_AT_TIMES = { mismatch: { message: 'y[0] is 2, but should be 1.' } };

/** K is slower the higher it is. */
async function audited(job, isHazardous: (k: number) => boolean, history = {}) {
  const audits: number[] = [];
  const script: AuditScript = (k) => {
    audits.push(k);
    return isHazardous(k) ? WRONG_AT_TIMES : {};
  };
  const { result, records } = await tuneScripted(job, (k) => 1 + k, history, undefined, script);
  const failed = records.filter(({ trial }) => trial.status !== 'ok');
  return { result, records, audits, failed, codes: result.warnings.map(({ code }) => code) };
}

test('only the winner is audited, and not again when its trial is reused', async () => {
  const first = await audited(countedJob(5), () => false);
  expect([first.audits, first.codes, first.result.best.audit]).toEqual([[0], [], { warnings: [], sampled: false }]);
  const reusableTrial = async (key) => ({ jobId: 'first', ...first.records.find(({ reuseKey }) => reuseKey === key) });
  const second = await audited(countedJob(5), () => false, { reusableTrial });
  expect([second.audits, second.result.best.audit]).toEqual([[], first.result.best.audit]);
});

test('configs with a hazard fail, are not kept for reuse, and the fastest without one wins', async () => {
  const { result, failed, codes } = await audited(countedJob(9), (k) => k < 3);
  expect([result.best.config, codes]).toEqual([{ K: 3 }, []]);
  expect(failed.map(({ trial, reuseKey }) => [trial.config.K, trial.status, trial.error.cause, reuseKey])).toEqual(
    [0, 1, 2].map((k) => [k, 'wrong-result', 'unstable', undefined]),
  );
});

test('where every config has the hazard, the fastest wins with a warning', async () => {
  const { result, failed, codes } = await audited(countedJob(5), () => true);
  expect([result.best.config, failed, codes]).toEqual([{ K: 0 }, [], ['unstable']]);
});

test('the search for a safe config is bounded, and says so', async () => {
  const { audits, codes } = await audited(countedJob(100), () => true);
  expect([audits.length, codes.sort()]).toEqual([32, ['audit-incomplete', 'unstable']]);
});

test('a hazard that goes with one engine cannot win, however many of its configs lead', async () => {
  const job = countedJob(60);
  job.engines.push({ ...job.engines[0], name: 'safe', parameters: { K: [100] } });
  const { result, audits, codes } = await audited(job, (k) => k < 100);
  expect([result.best.engine, audits.length, codes]).toEqual(['safe', 32, ['audit-incomplete']]);
});

test('the config for all cases is audited in each, and one hazard rules it out', async () => {
  const job = countedJob(3, { problem: { N: 1 }, cases: [{ N: 1 }, { N: 2 }] });
  // K = 1 wins neither case, but is the best for both.
  const timesMs = [
    [1, 1.1, 9],
    [9, 1.1, 1],
  ];
  let trials = 0;
  const script = (k, turn) => timesMs[(turn === 'trial' ? ++trials : trials) > 3 ? 1 : 0][k];
  const tuneWith = async (audit) => {
    trials = 0;
    const timing = { strategy: 'fixed-average' };
    return (await tuneScripted({ ...job, timing }, script, {}, undefined, audit)).result;
  };
  expect((await tuneWith(() => ({}))).best).toMatchObject({ config: { K: 1 }, audit: { warnings: [] } });
  const { best, cases } = await tuneWith((k) => (k === 1 ? WRONG_AT_TIMES : {}));
  expect(cases.map((each) => each.best.config.K)).toEqual([0, 2]);
  expect(best).toMatchObject({ config: { K: expect.toBeOneOf([0, 2]) }, audit: { warnings: [] } });
});

test('verify.audit false skips it', async () => {
  const { result, audits } = await audited(countedJob(3, { verify: { audit: false } }), () => true);
  expect([audits, result.best.config, result.best.audit]).toEqual([[], { K: 0 }, undefined]);
});
