import { posix as nodePosix } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { marksOf } from '../../src/web/analysis/marks.js';
import { shortNames } from '../../src/web/analysis/names.js';
import { compare } from '../../src/web/compare/verdict.js';
import { changesIn, sourcesOf } from '../../src/web/kernel/sources.js';
import { locate, placeOf, readJobText } from '../../src/web/new-job/job-text.js';
import { posix } from '../../src/web/new-job/posix-path.js';
import { requestFor } from '../../src/web/new-job/request.js';

const SEEDED = { seed: 1, numRuns: 300 };
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 30 });

describe('short names', () => {
  test('keep where the names differ', () => {
    const names = ['attention_forward_causal_head64_f16', 'attention_forward_causal_head64_f32', 'short'];
    expect([...shortNames(names, 20).values()]).toEqual(['attent…al_head64_f16', 'attent…al_head64_f32', 'short']);
  });

  test('never make two names one', () => {
    const isDistinct = (names) => new Set(shortNames(names, 16).values()).size === new Set(names).size;
    fc.assert(fc.property(fc.array(textOf('aaaaaaa', 'b', '…')), isDistinct), SEEDED);
  });
});

test('marks go by engine and values, and a default may leave out a parameter with one value', () => {
  const of = (K, engine = 'e') => ({ engine, config: { K, ONE: 1 } });
  const standing = { best: { ...of(1), ties: [of(2)] }, engines: [{ name: 'e', default: { K: 2 } }], isFinal: true };
  expect([of(1), of(2), of(3), of(2, 'f')].map((each) => marksOf(each, standing))).toEqual([
    ['winner'],
    ['tie', 'default'],
    [],
    [],
  ]);
  expect(marksOf(of(1), { ...standing, isFinal: false })).toEqual(['best so far']);
});

describe('a comparison', () => {
  const at = (N, timeMs, commonMs?) => ({
    problem: { N },
    best: timeMs && { timeMs, uncertaintyMs: timeMs / 100 },
    common: commonMs && { timeMs: commonMs },
  });

  test.each([
    [[at(1, 1)], [at(1, 2)], 'A is 2.00× as fast as B.'],
    [[at(1, 1)], [at(1, 1.01)], 'The best times differ by no more than their noise.'],
    [[at(1, 1)], [at(64, 64)], 'Their problems differ, so they are not ranked.'],
    [[at(1, 1)], [at(1, undefined)], 'Only jobs that both have an ok trial can be ranked.'],
    [[at(1, 1), at(2, 9)], [at(2, 3)], 'Over the 1 problem that both have a time for, B is 3.00× as fast as A.'],
    [[at(1, 1), at(2, 9)], [at(1, 2), at(2, undefined)], 'Over the 1 problem that both have a time for, A is 2.00×'],
    [
      [at(1, 1), at(2, 9)],
      [at(2, 3), at(1, 2)],
      'Over all 2 cases, B is 2.00× as fast as A, by mean time. A is faster in 1',
    ],
    [[at(1, 1, 1), at(2, 1, 7)], [at(1, 2, 2), at(2, 2, 2)], 'Over all 2 cases, B is 2.00×'],
    [[at(1, 1, 1), at(2, 1, 7)], [at(1, 2), at(2, 2)], 'Over all 2 cases, A is 2.00×'],
  ])('of %j and %j', (a, b, verdict) => expect(compare(a, b).verdict).toContain(verdict));
});

describe("a kernel's sources", () => {
  test('are each set against the text that they came from', () => {
    const engine = {
      prelude: '// both',
      source: ['fn a() {', '  K;', '}'],
      dispatches: [{ dispatches: [{ source: 'fn b() {\r\n  K;\r\n}' }, { source: 'fn c() {\n  K;\n}' }] }],
    };
    const [a, b, c] = ['a', 'b', 'c'].map((name) => `// both\nfn ${name}() {\n  4;\n}`);
    const sources = sourcesOf({ source: a, dispatches: [{ source: c }, {}, { source: b }, { source: c }] }, engine);
    expect(sources.map(({ text }) => text)).toEqual([a, c, b]);
    for (const { submitted, text } of sources)
      expect(changesIn(submitted, text)[0].lines.filter((line) => line[0] !== ' ')).toEqual(['-  K;', '+  4;']);
  });

  test("come from the winner's variant", () => {
    const variants = [1, 2].map((K) => ({ config: { K }, source: `fn v${K}() {}` }));
    expect(sourcesOf({ source: '', config: { K: 2 }, dispatches: [] }, { variants })[0].submitted).toBe('fn v2() {}');
  });
});

describe("the editor's text", () => {
  test.each([
    ['{\n "a": 1,\n}', 'Line 2, column 8', 'no comma'],
    ['{"a": [1, 2, ]}', 'Line 1, column 12', 'no comma'],
    ["{\n 'a': 1}", 'Line 2, column 2', 'double quotes'],
    ['{"a": 1 // one\n}', 'Line 1, column 9', 'no comments'],
    ['{"a": 1\n "b": 2}', 'Line 2, column 2', 'comma expected'],
    ['{"a": 1,\n "a": 2}', 'Line 2, column 2', 'twice'],
    ['a: 1\na: 2', 'Line 2, column 1', 'unique'],
    ['a:\n  - !FAST', 'Line 2, column 5', 'tag'],
  ])('%j has a fault at %s', (text, place, cause) => {
    const { fault } = readJobText(text);
    expect([placeOf(text, fault.from), fault.message]).toEqual([place, expect.stringContaining(cause)]);
  });

  test('always gives a value, or a fault within it', () => {
    const units = ['{', '}', '[', ']', '"a"', "'", ':', ': ', ',', '\n', ' ', '- ', '*x', '&x ', '1', '#'];
    const holds = (text) => {
      const { fault, value } = readJobText(text);
      return fault ? fault.from <= fault.to && fault.from <= text.length + 1 : value !== undefined;
    };
    fc.assert(fc.property(textOf(...units), holds), SEEDED);
  });

  test.each([
    ['{"e": [{"a/b": 7}]}', '/e/0/a~1b', '7'],
    ['e:\n  - a/b: 7\n    c: 8', '/e/0/c', '8'],
    ['e:\n  - a/b: 7\n    c: 8', '/e/0/absent', 'a/b: 7'],
  ])('in %j, %s is marked at %j', (text, pointer, marked) => {
    const { from, to } = locate(text, readJobText(text), pointer);
    expect(text.slice(from, to)).toBe(marked);
  });

  const posted = (text, shaders = {}) => requestFor(text, readJobText(text).value, shaders);

  test('is posted as it is where it is plain JSON', () => {
    expect(posted('{"problem": {"A": 2.0}}').json).toBe('{"problem": {"A": 2.0}}');
  });

  test('gets the shaders that it names, includes and imports, and no others', () => {
    const shaders = {
      'main.wgsl': '#include "lib/a.wgsl"',
      'a.wgsl': 'import package::util::b::f;',
      'b.wesl': 'B',
      'other.wgsl': '',
    };
    const { json, faults } = posted(
      'x-a: .inf\nengines: [{source: src/main.wgsl, dispatches: [{source: gone.wgsl}]}]',
      shaders,
    );
    expect(JSON.parse(json)).toEqual({
      engines: [
        { source: shaders['main.wgsl'], sourceName: 'src/main.wgsl', dispatches: [{ sourceName: 'gone.wgsl' }] },
      ],
      files: { 'lib/a.wgsl': shaders['a.wgsl'], 'util/b.wesl': 'B' },
    });
    expect(faults.map(({ pointer }) => pointer)).toEqual(['/engines/0/dispatches/0/source']);
  });
});

test("the bundle's paths are those of Node", () => {
  const names = fc
    .array(fc.constantFrom('a', 'b.wgsl', '..', '.', 'c.d.e'), { minLength: 1 })
    .map((parts) => parts.join('/'));
  const holds = (path, other) => {
    for (const name of ['normalize', 'dirname', 'basename']) expect(posix[name](path)).toBe(nodePosix[name](path));
    expect(posix.join(path, other)).toBe(nodePosix.join(path, other));
    expect(posix.parse(`${path}/f.g.wgsl`).name).toBe('f.g');
  };
  fc.assert(
    fc.property(
      fc.oneof(
        names,
        names.map((path) => `/${path}`),
      ),
      fc.oneof(names, fc.constant('')),
      holds,
    ),
    SEEDED,
  );
});
