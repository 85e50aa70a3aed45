import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scope } from '../../src/space/scope.js';
import { Files } from '../../src/wgsl/preprocess/files.js';
import { tokenize } from '../../src/wgsl/syntax/tokens.js';
import { Template } from '../../src/wgsl/transform/template.js';
import { refusal, SEEDED } from './jobs.js';

function run(source, problem = {}, files = {}, sourceName = undefined) {
  const scope = Scope.ofProblem(problem);
  const surroundings = { sourceName, files: Files.of(files), parameters: [] };
  return new Template(source, scope, '/source', surroundings).specialise(scope.slots).code;
}

const squeezed = (...args) =>
  run(...args)
    .text.replace(/\s+/g, ' ')
    .trim();
const isTrue = (condition, problem = {}) => squeezed(`#if ${condition}\nyes\n#else\nno\n#endif`, problem) === 'yes';

test.each([
  ['#define A 1\nA AA A_ 1A // A', '1 AA A_ 1A // A'],
  ['#define T vec4<E>\n#define E f32\narray<T>', 'array<vec4<f32>>'],
  ['#define A (B + 1)\n#define B 2\nA\n#undef B\nA', '(2 + 1) (B + 1)'],
  ['#define A A + B\n#define B A\nA B', 'A + A A + B'],
  ['#define F(a, b) a * b\nF(g(1, 2),\n 3) F', 'g(1, 2) * 3 F'],
  ['#define F(a) [a]\nF(F(1))', '[[1]]'],
  ['#define F(a) [a]\n#define G F\nG(1) G', '[1] F'],
  ['#define F() 1\nF()', '1'],
  ['#define I 3\n#define C(a, b) a ## b\n#define D(a, b) C(a, b)\nC(x, I) D(x, I) C(, y) D(I, u)', 'xI x3 y 3u'],
  ['#define F(f, ...) f(__VA_ARGS__)\nF(max, 1, 2) F(g)', 'max(1, 2) g()'],
  ['#define M -1\n#define E\n#define INC i++\na-M a-E-b INC', 'a- -1 a- -b i++'],
  ['#define A 1 \\\n  + 2 \\  \n + 3\nA', '1 + 2 + 3'],
  ['#define A 1 \\\n\nA', '1'],
  ['  #\tdefine A 1 // one /*\n# define B /* a\nb */ 2\nA B', '1 2'],
  ['/*\n#define A 1\n*/ A', '/* #define A 1 */ A'],
  ['#if 0\n#nonsense\n#if 1 / 0\n#else\na\n#endif\n#elif 1\nb\n#elif 1 / 0\n#else\nc\n#endif', 'b'],
  ['#define E\n#if E\na\n#endif // E\n#ifndef E\nb\n#endif', 'a'],
])('%j gives %j', (source, expected) => {
  expect(squeezed(source)).toBe(expected);
});

test.each([
  ['#define WG 64\nWG', { WG: 128 }, '128'],
  ['#ifndef WG\n#define WG 64u\n#endif\n#undef WG\nWG', { WG: 128 }, '128u'],
  ['#if 64 % LANES == 0\na\n#endif', { LANES: Number.NaN }, 'a'],
  ['#define S 1.0\n#define ON 0\nS ON', { S: 2, ON: true }, '2.0 1'],
  ['#define ON\n#ifdef ON\na\n#endif\n#ifdef ZERO\nb\n#endif', { ON: false, ZERO: 0 }, 'b'],
  ['#define E f32\na OP b T', { OP: '+', T: 'vec4<E>' }, 'a + b vec4<f32>'],
  ['#pragma x\nfn f() { g(WG); } const WG = 64u;', { WG: 8 }, 'fn f() { g(WG); } const WG = 8u;'],
  [
    '#pragma x\nstruct P { n: u32 } id.x + step(x, step)',
    { n: 1, x: 2, step: 3 },
    'struct P { n: u32 } id.x + step(2, 3)',
  ],
  ['#ifdef TYPE_F32\na\n#elif defined(TYPE_F16)\nb\n#endif', { TYPE: 'f16' }, 'b'],
  ['#ifdef VEC\nVEC\n#endif\n#if MODE == SCALAR\nb\n#elif MODE == VEC\nc\n#endif', { MODE: 'VEC' }, 'VEC c'],
  ['#define A1 x\n{{for i in 0..N}}\n#if {{i}} > 0\nA{{i}}\n#endif\n{{end}}', { N: 3 }, 'x A2'],
])('%j under %j gives %j', (source, problem, expected) => {
  expect(squeezed(source, problem)).toBe(expected);
});

test.each([
  '7 / 2 == 3 && -7 / 2 == -3 && -7 % 2 == -1',
  '-1 > 0u && 0x10 == 16 && 010 == 8 && 1 << 40 > 1 << 39',
  '!UNKNOWN && !defined UNKNOWN && defined(N) && N == 4u && true',
  '1 || 1 / 0',
  '(0 ? 1 / 0 : 2) == 2 && (3 > 2 > 1) == 0 && (~0 & 6 ^ 3 | 8) == 13',
])('%s holds', (condition) => {
  expect([isTrue(condition, { N: 4 }), isTrue(`!(${condition})`, { N: 4 })]).toEqual([true, false]);
});

const FILES = {
  'lib/a.wgsl': '#pragma once\n#include "b.wgsl"\n#include <../c.wgsl>\n#include "d.wgsl"\n#include "a.wgsl"\na',
  'lib/b.wgsl': ['#define BAD(x) x + oops', 'near'],
  'b.wgsl': 'far',
  './c.wgsl': 'c{{N}} here',
  'd.wgsl': 'd // no final newline',
};

test('includes are found beside their file first, and then from the root', () => {
  const text = run('#include "lib/a.wgsl"\n#include "./lib\\a.wgsl"\nend', { N: 100 }, FILES).text;
  expect(tokenize(text).map((token) => token.text)).toEqual(['near', 'c100', 'here', 'd', 'a', 'end']);
  expect(squeezed('#include "b.wgsl"', {}, FILES, 'lib/main.wgsl')).toBe('near');
  expect(squeezed('#include WHICH', { WHICH: '"b.wgsl"' }, FILES)).toBe('far');
});

test('places lead through includes, macros and their arguments', () => {
  const code = run('#include "lib/a.wgsl"\n\n  BAD(\n given) after', { N: 100 }, FILES, 'main.wgsl');
  const placeOf = (word) => code.placeOf(code.text.lastIndexOf(word));
  expect(placeOf('here')).toEqual({ file: './c.wgsl', line: 1, column: 8, sourceLine: 'c{{N}} here' });
  expect(placeOf('near')).toMatchObject({ file: 'lib/b.wgsl', line: 2, column: 1 });
  expect(placeOf('oops')).toEqual({ file: 'main.wgsl', line: 3, column: 3, sourceLine: '  BAD(' });
  expect(placeOf('given')).toMatchObject({ line: 4, column: 2 });
  expect(placeOf('after')).toMatchObject({ line: 4, column: 9 });
});

const doubling = (line) => Array.from({ length: 40 }, (_, index) => line(index));

test.each([
  ['\n#if 1', /Line 2: This #if is not closed/],
  ['#endif', /no #if before/],
  ['#if 1\n#else\n#elif 1\n#endif', /Line 3: #elif follows an #else/],
  ['#defnie A', /Did you mean "define"/],
  ['#ifdef\n#endif', /needs a macro's name/],
  ['#if 1 +\n#endif', /a number or a name is needed at its end/],
  ['#if 1.5\n#endif', /not an integer/],
  ['#if 1 / N\n#endif', /divides by zero/],
  ['#define F(a, a) a', /distinct names/],
  ['#define F(a) a\n\nF(1, 2)', /Line 3: F takes 1 argument/],
  ['#define F(a) a\nF(1', /not closed/],
  ['#error no such type', /#error no such type/],
  ['#include "package.json"', /not among the job's "files"/],
  ['#include "loop"', /Line 1 of loop.*loop → loop/],
  ['#include "f0"', /WGTUNE_MAX_SOURCE_CHARACTERS/],
  [`${doubling((n) => `#define M${n} M${n + 1} M${n + 1}`).join('\n')}\nM0`, /Line 41.*WGTUNE_MAX_SOURCE_CHARACTERS/],
  [`#define F(a) a\n${'F('.repeat(300)}${')'.repeat(300)}`, /nest over 256/],
  [`#if ${'('.repeat(9999)}\n#endif`, /nests over 256/],
])('fault %# is named, with its line', (source, message) => {
  const files = Object.fromEntries(doubling((n) => [`f${n}`, `#include "f${n + 1}"\n`.repeat(2)]));
  expect(refusal(() => run(source, {}, { ...files, f40: '', loop: '#include "loop"' })).message).toMatch(message);
});

test('a condition printed with the fewest parentheses has the value that 32-bit arithmetic gives', () => {
  const operators = [
    ['||', 1, (a, b) => a || b],
    ['&&', 2, (a, b) => a && b],
    ['|', 3, (a, b) => a | b],
    ['^', 4, (a, b) => a ^ b],
    ['&', 5, (a, b) => a & b],
    ['!=', 6, (a, b) => a !== b],
    ['<=', 7, (a, b) => a <= b],
    ['-', 8, (a, b) => a - b],
    ['*', 9, (a, b) => a * b],
  ];
  const wrap = ({ text, rank }, needed) => (rank < needed ? `(${text})` : text);
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 3 },
      fc.integer({ min: -9, max: 9 }).map((value) => ({ text: `${value}`, value, rank: 10 })),
      fc.tuple(tie('tree'), fc.constantFrom(...operators), tie('tree')).map(([left, [symbol, rank, apply], right]) => ({
        text: wrap(left, rank) + symbol + wrap(right, rank + 1),
        value: Number(rank <= 2 ? Boolean(apply(left.value, right.value)) : apply(left.value, right.value)) | 0,
        rank,
      })),
    ),
  }));
  fc.assert(
    fc.property(tree, ({ text, value }) => isTrue(`(${text}) == ${value}`) && !isTrue(`(${text}) == ${value + 1}`)),
    SEEDED,
  );
});

test('however a file is saved, the same lines are kept, and each leads back to its place', () => {
  const { block } = fc.letrec((tie) => ({
    block: fc.array(
      fc.oneof({ maxDepth: 3 }, fc.constant('word'), fc.tuple(fc.boolean(), tie('block'), tie('block'))),
      {
        maxLength: 3,
      },
    ),
  }));
  const style = fc.record({
    mark: fc.constantFrom('', '\uFEFF'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    hash: fc.constantFrom('#', '\t#', '  # ', '#\t'),
    gap: fc.constantFrom(' ', '\t', ' /* ü */ '),
    comment: fc.constantFrom('', ' // größe 行 🙂', ' /* # */', '\t'),
    isContinued: fc.boolean(),
    hasFinalNewline: fc.boolean(),
  });
  const property = fc.property(block, style, (items, { mark, newline, hash, gap, comment, ...how }) => {
    const [lines, kept] = [[], []];
    const lineOfNext = () => [...lines, ''].join(newline).split(newline).length;
    const directive = (...words) => lines.push(hash + words.join(how.isContinued ? ` \\${newline}` : gap) + comment);
    const print = (item, isKept) => {
      if (item === 'word') {
        if (isKept) kept.push(lineOfNext());
        return lines.push(`\tWORD${comment}`);
      }
      directive('ifdef', item[0] ? 'ON' : 'OFF');
      for (const inner of item[1]) print(inner, isKept && item[0]);
      directive('else');
      for (const inner of item[2]) print(inner, isKept && !item[0]);
      directive('endif');
    };
    directive('define', 'WORD', 'word');
    for (const item of items) print(item, true);
    const saved = mark + lines.join(newline) + (how.hasFinalNewline ? newline : '');
    const code = run('#include "saved"\n', { ON: true, OFF: false }, { saved });
    expect(tokenize(code.text).map(({ text, start }) => [text, code.placeOf(start)])).toEqual(
      kept.map((line) => ['word', { file: 'saved', line, column: 2, sourceLine: `\tWORD${comment}` }]),
    );
  });
  fc.assert(property, SEEDED);
});
