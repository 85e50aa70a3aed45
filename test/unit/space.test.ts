import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parameterValues } from '../../src/space/parameter-values.js';
import { comparePoints, configAt, pointKey, pointOf } from '../../src/space/space.js';
import { LIMITS } from '../../src/spec/limits.js';
import { range } from '../../src/util/collections.js';
import { Random } from '../../src/util/random.js';
import { refusal, SEEDED, variablesOf } from './jobs.js';

const EFFORT = 100_000;

describe('values', () => {
  test.each([
    [
      [2, 1, 2, '2', true],
      [2, 1, '2', true],
    ],
    [{ from: 1, to: 3 }, [1, 2, 3]],
    [{ from: 5, to: 5 }, [5]],
    [{ from: 2 / 3, to: 2 / 3 }, [expect.closeTo(2 / 3, 12)]],
    [{ from: 64, to: 200, step: 64 }, [64, 128, 192]],
    [{ from: 0.1, to: 0.3, step: 0.1 }, [0.1, 0.2, 0.3]],
    [{ from: -0.3, to: 0.1, step: 0.1 }, [-0.3, -0.2, -0.1, 0, 0.1]],
    [{ from: 1, to: 1000, factor: 10 }, [1, 10, 100, 1000]],
    [{ from: 0.001, to: 0.5, factor: 10 }, [0.001, 0.01, 0.1]],
    [{ from: 0, to: 2 ** 32 - 1, step: 2 ** 31 }, [0, 2 ** 31]],
    [{ from: 2 ** 29, to: 2 ** 31 - 1, factor: 2 }, [2 ** 29, 2 ** 30]],
  ])('%j gives %j', (spec, values) => {
    expect(parameterValues(spec, '')).toEqual(values);
  });

  test.each([
    [{ from: 1, to: 4, step: 1, factor: 2 }, '/p'],
    [{ from: 4, to: 1 }, '/p/to'],
    [{ from: 0, to: 4, factor: 2 }, '/p/from'],
    [{ from: 0, to: LIMITS.parameterValues }, '/p'],
    [{ from: -1e308, to: 1e308 }, '/p'],
  ])('%j is refused at %s', (spec, pointer) => {
    expect(refusal(() => parameterValues(spec, '/p')).pointer).toBe(pointer);
  });

  test('a decimal range gives the numbers that a user would write, both ends included', () => {
    const whole = (min, max) => fc.integer({ min, max });
    const property = fc.property(whole(-2000, 2000), whole(1, 50), whole(1, 300), (from, step, count) => {
      const values = range(count).map((index) => (from + index * step) / 100);
      expect(parameterValues({ from: values[0], to: values.at(-1), step: step / 100 }, '')).toEqual(values);
    });
    fc.assert(property, SEEDED);
  });
});

describe('against brute force', () => {
  const RULES = [
    ['A <= B', ({ A, B }) => A <= B],
    ['D % A == 0', ({ A, D }) => D % A === 0],
    ['B + C != N', ({ B, C }) => B + C !== 6],
    ['C > 2', ({ C }) => C > 2],
    ['AC <= 12', ({ A, C }) => A * C <= 12],
    ['MORE % 2', ({ A, C, D }) => (A * C + D) % 2 === 1],
    ['N > 1', () => true],
    ['N < 1', () => false],
  ];
  const values = fc.uniqueArray(fc.integer({ min: 1, max: 8 }), { minLength: 1, maxLength: 4 });
  const anyParameters = fc.record({ A: values, B: values, C: values, D: values });
  const anyRules = fc.shuffledSubarray(RULES, { maxLength: 4 });
  const product = ({ A, B, C, D }) =>
    A.flatMap((A) => B.flatMap((B) => C.flatMap((C) => D.map((D) => ({ A, B, C, D })))));
  const keeping = (rules) => (config) => rules.every(([, holds]) => holds(config));
  const build = (parameters, rules) => {
    const restrictions = rules.map(([text]) => text);
    return variablesOf({ parameters, derived: { AC: 'A * C', MORE: 'AC + D' }, restrictions }, { N: 6 });
  };

  test.each([EFFORT, 0])('a space holds just the allowed configs, with a counting effort of %d', (effort) => {
    const property = fc.property(anyParameters, anyRules, (parameters, rules) => {
      const space = build(parameters, rules).space(effort);
      const allowed = product(parameters).filter(keeping(rules));
      const points = [...space.points()].filter(Boolean).sort(comparePoints);
      expect(points.map((point) => configAt(space, point))).toEqual(allowed);
      expect(product(parameters).filter((config) => pointOf(space, config))).toEqual(allowed);
      if (effort > 0 || space.exact) expect(space).toMatchObject({ size: allowed.length, exact: true });
      if (allowed.length > 0) expect(points).toContainEqual(space.sample(new Random(0)));
    });
    fc.assert(property, SEEDED);
  });

  test('emptiedBy names the first restriction that leaves nothing', () => {
    const property = fc.property(anyParameters, anyRules, (parameters, rules) => {
      const culprit = rules.findIndex((_, index) => !product(parameters).some(keeping(rules.slice(0, index + 1))));
      fc.pre(culprit >= 0);
      expect(build(parameters, rules).emptiedBy(EFFORT).pointer).toBe(`/restrictions/${culprit}`);
    });
    fc.assert(property, SEEDED);
  });
});

describe('spaces', () => {
  const axes = (count, to) => Object.fromEntries(range(count).map((axis) => [`P${axis}`, { from: 1, to }]));

  test('no parameters give one config', () => {
    expect([...variablesOf({}).space(EFFORT).points()]).toEqual([[]]);
  });

  test('a huge space of independent groups is counted exactly', () => {
    const space = variablesOf({ parameters: axes(12, 10), restrictions: ['P0 < P11'] }).space(EFFORT);
    expect(space).toMatchObject({ size: 45e10, exact: true });
  });

  test('a huge, sparse, tied space is estimated and can be sampled', () => {
    const restrictions = range(7).map((axis) => `P${axis} % 10 == P${axis + 1} % 10`);
    const space = variablesOf({ parameters: axes(8, 100), restrictions }).space(EFFORT);
    expect(space).toMatchObject({ size: 1e9, exact: false });
    expect(new Set(space.sample(new Random(0)).map((index) => index % 10)).size).toBe(1);
  });

  test.each([EFFORT, 0])('samples are uniform, with a counting effort of %d', (effort) => {
    const space = variablesOf({ parameters: axes(2, 4), restrictions: ['P0 <= P1'] }).space(effort);
    const random = new Random(0);
    const keys = range(5000).map(() => pointKey(space.sample(random)));
    const counts = [...new Set(keys)].map((key) => keys.filter((other) => other === key).length);
    expect(counts.map((count) => Math.abs(count - 500) < 80)).toEqual(Array(10).fill(true));
  });

  test.each([
    [undefined, 4],
    [{ maxBindGroups: 2 }, 2],
  ])('a restriction on limits waits for a device: %j leaves %d', (limits, size) => {
    const spec = { parameters: axes(1, 4), derived: { CAP: 'limits.maxBindGroups' }, restrictions: ['P0 <= CAP'] };
    expect(variablesOf(spec, {}, limits).space(EFFORT).size).toBe(size);
  });

  test.each([
    [{ parameters: { N: [1] } }, '/parameters/N'],
    [{ derived: { A: 'B', B: 1 } }, '/derived/A'],
    [{ derived: { A: 'A' } }, '/derived/A'],
    [{ restrictions: ['N > 0', 'M > 0'] }, '/restrictions/1'],
  ])('%j is refused at %s', (spec, pointer) => {
    expect(refusal(() => variablesOf(spec, { N: 1 })).pointer).toBe(pointer);
  });
});
