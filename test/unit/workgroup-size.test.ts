import { expect, test } from 'vitest';
import { engineWith, planOf, refusal } from './jobs.js';

const TWO_ENTRY_POINTS = `
@compute @workgroup_size(1) fn prepare() {}
@workgroup_size(max(8, 4), /* ) */
  8,) @compute fn main() { broken }`;

function planned(workgroupSize, source = TWO_ENTRY_POINTS) {
  const dispatches = [{ entryPoint: 'main', workgroups: [1] }];
  const engines = [engineWith({ source, parameters: { W: [4, 16] }, workgroupSize, dispatches })];
  return planOf({ engines }).engines[0].kernel.draft([1]);
}

test('a list sizes every entry point, and counts as a use of its parameters', () => {
  const { program, usedAxes } = planned(['W', '64 / W']);
  expect(program.code).toBe(`
@compute @workgroup_size(16, 4) fn prepare() {}
@workgroup_size(16, 4) @compute fn main() { broken }`);
  expect(usedAxes).toEqual([0]);
});

test('a map sizes only the entry points that it names', () => {
  expect(planned({ main: ['W'] }).program.code).toMatch(/size\(1\) fn prepare.*size\(16\) @compute fn main/s);
});

test('diagnostics after the attribute still point into the source as submitted', () => {
  const { program, placeOf } = planned(['W']);
  expect(placeOf({ offset: program.code.indexOf('broken') })).toMatchObject({ line: 4, column: 28 });
});

test.each(['@compute fn main() {}', '@compute @workgroup_size() fn main() {}', 'fn main() {}'])(
  'a source with no size to replace is left for the compiler: %s',
  (source) => expect(planned({ main: ['W'] }, source).program.code).toBe(source),
);

test.each([
  [{ mian: ['W'] }, '/engines/0/workgroupSize/mian', /no entry point "mian".*"main"/],
  [[8, 'H'], '/engines/0/workgroupSize/1', /"H"/],
  [[1, 1, 1, 1], '/engines/0/workgroupSize', /3/],
])('%j is refused', (workgroupSize, pointer, message) => {
  expect(refusal(() => planned(workgroupSize))).toEqual({ pointer, message: expect.stringMatching(message) });
});
