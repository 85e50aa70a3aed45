import { expect, test } from 'vitest';
import { TrialFault } from '../../src/spec/faults.js';
import { NO_HISTORY } from '../../src/tuner/history.js';
import { tune } from '../../src/tuner/tune.js';
import { countedJob, planOn, scriptedDevice } from '../support/scripted-device.js';

/** Tunes configs whose outputs are the letters of `outputs`, where a dot is an output that was left as it was. */
async function tuneOutputs(outputs: string, { engine = {}, earlier = undefined } = {}) {
  const outputOf = ({ program }) => outputs[Number(/0u \* \(?(\d+)/.exec(program.code)[1])];
  const scripted = scriptedDevice(() => 1);
  const comparing = (session) => {
    let expected: string;
    return {
      ...session,
      async expectOutputsOf(config) {
        expected = outputOf(config);
      },
      async runTrial(request) {
        const output = outputOf(request.config);
        if (request.isBaseline) expected = output;
        const weakChecks = output === '.' ? [{ code: 'vacuous-check', message: 'Nothing changes.' }] : [];
        if (output === expected) return { ...(await session.runTrial(request)), weakChecks };
        const error = { message: 'It differs.', cause: 'mismatch', buffer: 'y', index: 0, mismatches: 1 } as const;
        return {
          fault: new TrialFault('wrong-result', { ...error, maxError: output.charCodeAt(0) % 32 }),
          compileMs: 1,
        };
      },
    };
  };
  const openJob = (meter, signal) => {
    const job = scripted.openJob(meter, signal);
    return { ...job, openCase: async (setup) => comparing(await job.openCase(setup)) };
  };
  const records = new Map(earlier?.records.map((record) => [record.key, record]));
  /** What a restart would find, after each write. */
  const states = [];
  let codes: string[];
  await tune(
    planOn(countedJob(outputs.length, { buffers: { y: { type: 'u32', length: 1, output: true } } }, engine)),
    {
      device: { ...scripted, openJob },
      history: { ...NO_HISTORY, earlierAttempt: async () => earlier },
      async save(saved, result) {
        for (const record of saved) records.set(record.key, { ...record, deviceId: scripted.info.id });
        states.push({ result, records: [...records.values()] });
      },
      finish({ result }) {
        codes = result.warnings.map(({ code }) => code);
      },
    },
    new AbortController().signal,
  );
  const passed = [...records.values()].flatMap(({ trial }) => (trial.status === 'ok' ? outputs[trial.config.K] : []));
  return { passed: passed.join(''), codes, states };
}

test.each([
  ['two that agree outvote a lone first', 'abb', 'bb'],
  ['the largest group wins', 'abbcccd', 'ccc'],
  ['one against one is no vote', 'ab', 'a'],
  ['configs that differ among themselves do not', 'abcdefg', 'a'],
  ['a first that has a second stays', 'abbbba', 'aa'],
  ['configs that write nothing do not', 'a...', 'a'],
  ['a first that writes nothing loses', '.bb', 'bb'],
])('%s', async (_, outputs, passed) => {
  const tuned = await tuneOutputs(outputs);
  expect(tuned.passed).toBe(passed);
  expect(tuned.codes.includes('baseline-outvoted')).toBe(passed[0] !== outputs[0]);
  expect(tuned.codes).not.toContain('vacuous-check');
});

test('a default is the baseline, and is never outvoted', async () => {
  const { passed, codes } = await tuneOutputs('bbab', { engine: { default: { K: 2 } } });
  expect([passed, codes]).toEqual(['a', expect.arrayContaining(['baseline-disputed'])]);
});

test('a restart after any write ends the same way', async () => {
  const { states } = await tuneOutputs('acbbb');
  const afterTheVote = states.filter(({ records }) => records[0]?.trial.error?.outvotedBy);
  expect(afterTheVote.length).toBeGreaterThan(1);
  for (const earlier of states) expect((await tuneOutputs('acbbb', { earlier })).passed).toBe('bbb');
});
