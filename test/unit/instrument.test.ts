import fc from 'fast-check';
import { expect, test } from 'vitest';
import { instrument } from '../../src/wgsl/audit/instrument.js';
import { parse } from '../../src/wgsl/syntax/parse.js';

const MAIN = new Set(['main']);
const instrumented = (code: string) => instrument(code, { entryPoints: MAIN, timedEntryPoints: MAIN, binding: 9 });

/** With `k` from 1 to 4 and `l` from 0 to 7. */
const indexing = (index: string, length: number): string => `
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) l: u32) {
  var a: array<u32, ${length}>;
  for (var k = 1u; k <= 4u; k++) { let at = ${index}; a[at] = 1u; }
}`;

const OPERATORS: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => (left + right) >>> 0,
  '-': (left, right) => (left - right) >>> 0,
  '*': (left, right) => Math.imul(left, right) >>> 0,
  '/': (left, right) => (right === 0 ? left : Math.floor(left / right)),
  '%': (left, right) => (right === 0 ? 0 : left % right),
  '&': (left, right) => (left & right) >>> 0,
  '>>': (left, right) => left >>> right,
  '<<': (left, right) => (left << right) >>> 0,
};
type Term = { text: string; at(k: number, l: number): number };
const { term } = fc.letrec<{ term: Term }>((tie) => ({
  term: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom<Term>({ text: 'k', at: (k) => k }, { text: 'l', at: (_, l) => l }),
    fc.nat(9).map((value) => ({ text: `(${value}u + 0u * l)`, at: () => value })),
    fc.tuple(tie('term'), fc.constantFrom(...Object.keys(OPERATORS)), tie('term')).map(([left, operator, right]) => ({
      text: `(${left.text} ${operator} ${right.text})`,
      at: (k, l) => OPERATORS[operator](left.at(k, l), right.at(k, l)),
    })),
  ),
}));

test('an index that can pass the end always keeps its check', () => {
  const keepsCheck = ({ text, at }: Term): boolean => {
    const highest = Math.max(...[1, 2, 3, 4].flatMap((k) => [0, 1, 2, 3, 4, 5, 6, 7].map((l) => at(k, l))));
    return highest === 0 || instrumented(indexing(text, Math.min(highest, 2 ** 20))).sites.length === 1;
  };
  fc.assert(fc.property(term, keepsCheck), { seed: 1, numRuns: 500 });
});

test.each([
  ['k * 8u + l', 40],
  ['(l * 1000u - k) % 5u', 5],
])('%s needs no check in an array of %i', (index, length) => {
  expect(instrumented(indexing(index, length)).sites).toEqual([]);
});

test.each(['k += 2u;', 'let p = &k; *p += 2u;'])('a counter that the body changes by %s proves nothing', (change) => {
  expect(instrumented(indexing('k', 5).replace('let at', `${change} let at`)).sites).toHaveLength(1);
});

test('code that cannot be read is named, and the rest is still checked for bounds', () => {
  const { gaps, sites, watchesRaces } = instrumented(`var<workgroup> t: array<u32, 4>;
fn other() { t[0] = 1u ?? 2u; }
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) l: u32) { t[l] = 1u; other(); }`);
  expect(gaps).toEqual([{ what: expect.stringMatching(/^races, nor for bounds in code/), offset: expect.any(Number) }]);
  expect([sites.map(({ variable }) => variable), watchesRaces]).toEqual([['t'], false]);
});

test('indexes that nest deeply are given up on, and a long kernel is sampled', () => {
  const withBody = (body: string): string => `@group(0) @binding(0) var<storage, read_write> y: array<u32>;
@compute @workgroup_size(8) fn main(@builtin(local_invocation_index) l: u32) { ${body} }`;
  const nested = instrumented(withBody(`y[l] = ${'y['.repeat(30)}l${']'.repeat(30)};`));
  expect([nested.sites, nested.gaps[0].what]).toEqual([[], expect.stringMatching(/nests its indexes/)]);
  const long = instrumented(withBody('y[l] += 1u;'.repeat(400)));
  expect([long.isSampled, long.code.split('wgtune_Access(').length - 1]).toEqual([true, 80]);
  expect(parse(long.code).unparsed).toEqual([]);
});
