import { expect, test } from 'vitest';
import { overrideValues } from '../../src/cli/job-file/overrides.js';
import { configAt } from '../../src/space/space.js';
import { countedJob, planOn } from '../support/scripted-device.js';

function pinned(job, ...assignments) {
  const remarks = overrideValues(job, assignments);
  const { engines } = planOn(job).cases[0];
  const configs = engines.map(({ space }) => [...space.points()].map((point) => configAt(space, point)));
  return { remarks, engines, configs };
}

test('any value is pinned in every engine that has the name, and the default follows', () => {
  const job = countedJob(3, {}, { parameters: { K: { from: 1, to: 3 }, J: [1, 2] }, default: { K: 1, J: 2 } });
  job.engines.push({ ...countedJob(2).engines[0], name: 'other' });
  const { remarks, configs, engines } = pinned(job, 'K=9');
  expect(configs).toEqual([
    [
      { K: 9, J: 1 },
      { K: 9, J: 2 },
    ],
    [{ K: 9 }],
  ]);
  expect(configAt(engines[0].space, engines[0].defaultPoint)).toEqual({ K: 9, J: 2 });
  expect(remarks).toEqual([expect.stringMatching(/"only" has K=9 .* in place of 1/)]);
});

test('a whole number among fractions gives the shader that it gives unpinned', () => {
  const job = () => countedJob(1, {}, { parameters: { K: [2, 2.5] } });
  const { configs, engines } = pinned(job(), 'K=2');
  expect(configs).toEqual([[{ K: 2 }]]);
  expect(engines[0].example.program.code).toBe(pinned(job()).engines[0].example.program.code);
});

test.each([
  ['V=b', [{ V: 'b', FAST: false }]],
  [
    'FAST=false',
    [
      { V: 'a', FAST: false },
      { V: 'b', FAST: false },
    ],
  ],
])('%s chooses among variants', (assignment, expected) => {
  const source = countedJob(1).engines[0].source.replace('{{K}}', '1');
  const variants = [
    ['a', true],
    ['a', false],
    ['b', false],
  ].map(([V, FAST]) => ({ config: { V, FAST }, source }));
  const job = () => ({ ...countedJob(1), engines: [{ name: 'only', variants, dispatches: [{ workgroups: [1] }] }] });
  expect(pinned(job(), assignment).configs).toEqual([expected]);
  expect(() => pinned(job(), 'V=c')).toThrow('no variant with V=c. It has a, b.');
});

test('an unknown name is refused, with the parameter that was meant', () => {
  expect(() => pinned(countedJob(2), 'k=1')).toThrow(/no engine has that parameter. Did you mean "K"/);
});
