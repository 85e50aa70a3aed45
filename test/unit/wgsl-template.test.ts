import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Scope } from '../../src/space/scope.js';
import { wholeText } from '../../src/spec/job/engine-spec.js';
import { offsetAt } from '../../src/wgsl/edited-text.js';
import { parseLeniently } from '../../src/wgsl/syntax/parse.js';
import { tokenize } from '../../src/wgsl/syntax/tokens.js';
import { Template } from '../../src/wgsl/transform/template.js';
import { SEEDED } from './jobs.js';

function specialise(source, values) {
  const scope = Scope.ofProblem(values);
  const { code, reached } = new Template(wholeText(source), scope, '/source').specialise(scope.slots);
  return { code, reached: new Set([...scope.names].flatMap(([name, slot]) => (reached.has(slot) ? name : []))) };
}

describe('values', () => {
  test.each([
    ['override X: u32 = 64;', 8, 'override X: u32 = 8;'],
    ['@id(3) override X: u32;', 8, '@id(3) override X: u32 = 8;'],
    ['override X = 1.0;', 8, 'override X = 8.0;'],
    ['const X = 1;', -8, 'const X = -8;'],
    ['const X = 1u;', 8, 'const X = 8u;'],
    ['const X = -1i;', 8, 'const X = 8i;'],
    ['const X = 1f;', 8, 'const X = 8f;'],
    ['const X = 1.5h;', 0.25, 'const X = 0.25h;'],
    ['const X = 1e3;', 8, 'const X = 8.0;'],
    ['const X = 1.0;', 1e-7, 'const X = 1e-7;'],
    ['const X: f32 = 1;', 1e20, 'const X: f32 = 1e+20;'],
    ['const X = 0xef;', 8, 'const X = 8;'],
    ['const X = 0xFFu;', 8, 'const X = 8u;'],
    ['const X = 0x1p4f;', 8, 'const X = 8f;'],
    ['const X = u32(1);', 8, 'const X = u32(8);'],
    ['const X = A * 2u;', 8, 'const X = select(A * 2u, 8, true);'],
    ['const X = false;', 1, 'const X = true;'],
    ['const X: bool = true;', 0, 'const X: bool = false;'],
    ['const X: u32 = 0;', true, 'const X: u32 = 1;'],
    ['alias Flag = bool; const X: Flag = false;', true, 'alias Flag = bool; const X: Flag = true;'],
    ['const X: vec2<u32>= vec2(1);', 'vec2(2, 3)', 'const X: vec2<u32>= vec2(2, 3);'],
    ['const /* = */ X = // 1;\r\n 2u;', 8, 'const /* = */ X = // 1;\r\n 8u;'],
    ['\uFEFFconst X = 1;', 8, 'const X = 8;'],
    ['const A = {{X}}u + {{ X }};', 8, 'const A = 8u + 8;'],
    ['const X = {{X}}u;', 8, 'const X = 8u;'],
    ['const A = 1-{{X}};', -8, 'const A = 1- -8;'],
    ['fn f() { {{X}} }', 'g("$&");', 'fn f() { g("$&"); }'],
    ['const A = X; // end', 8, 'const A = X; // end\nconst X = 8;\n'],
    ['var<private> a: X;', 'vec4<f32>', 'var<private> a: X;\nalias X = vec4<f32>;\n'],
  ])('%j with %j', (source, X, expected) => {
    expect(specialise(source, { X }).code.text).toBe(expected);
  });

  test.each([
    '@compute @workgroup_size(X) fn f() {}',
    'const_assert X > 1;',
    'struct S { X: u32, @size(X) a: u32 }',
    'fn f() { let X = X + 1; }',
    'fn f() { { let X = 1; } g(X); }',
    'fn f() { for (var X = 0; X < 2; X++) {} g(X); }',
    'fn f(X: u32) {} fn g() { h(X); }',
    'fn f() { switch 1 { case X: {} default: {} } }',
    'fn f() { var a: array<f32, X>; }',
    '// comment\rconst A = X;',
  ])('X is declared for %j', (source) => {
    const { code, reached } = specialise(source, { X: 8, UNUSED: 1 });
    expect([code.text, [...reached]]).toEqual([`${source}\nconst X = 8;\n`, ['X']]);
  });

  test.each([
    '// const X = 1; {{X}}',
    '/* /* nested */ const X = 1; {{X}} */',
    'const XX = 1; const A = XX + aX + éX;',
    'fn f() { const X = 1; g(X); }',
    'fn f() { var<function> X = 1; { g(X); } }',
    'fn f() { for (var X = 0; X < 2; X++) { if true {} g(X); } }',
    'fn f(X: u32) -> u32 { return X; }',
    'fn f(@builtin(X) a: S) { g(a.X); X(1); }',
    'struct S { X: u32 }',
    'var<private> X: u32; fn f() { X = 1; }',
  ])('X does not reach %j', (source) => {
    const { code, reached } = specialise(source, { X: 8 });
    expect([code.text, [...reached]]).toEqual([source, []]);
  });

  test('one template serves many configs', () => {
    const scope = Scope.ofProblem({ X: 0 });
    const template = new Template('const X = 1u;', scope, '/source');
    const texts = [1000, 2].map((value) => template.specialise(scope.slots.with(-1, value)).code.text);
    expect(texts).toEqual(['const X = 1000u;', 'const X = 2u;']);
  });
});

describe('positions', () => {
  test.each([
    ['const A = 1; oops', 1, 14],
    ['override A: u32; oops', 1, 18],
    ['const A = 1 +\n  2;\noops', 3, 1],
    ['const A = {{A}};\nconst B = {{ A }} + oops;', 2, 21],
    ['{{LINES}}\r\n\r\n  oops', 3, 3],
    ['\uFEFFconst B = A; oops', 1, 14],
    [['const A = 1;', '/* é */ oops'], 2, 9],
    ['\n  {{BROKEN}}', 2, 3],
  ])('in %j, the fault is at %d:%d', (source, line, column) => {
    const { code } = specialise(source, { A: 123_456_789, LINES: '\n\n\n', BROKEN: 'a\nb oops' });
    const sourceLine = wholeText(source).split(/\r?\n/)[line - 1];
    expect(code.placeOf(code.text.indexOf('oops'))).toEqual({ line, column, sourceLine });
  });

  test.each([
    ['ab!', 1, 3],
    ['a\r\nb\nc!', 3, 2],
    ['a\né😀!', 2, 7],
  ])('in %j, line %d and byte column %d are the mark', (text, line, column) => {
    expect(offsetAt(text, line, column)).toBe(text.indexOf('!'));
  });
});

describe('any text', () => {
  const words = ['const ', 'override ', 'var', 'fn ', 'for', 'struct ', 'X', '{{X}}', '/*', '*/', '//', '\r\n', '1u'];
  const anyText = fc.string({ unit: fc.constantFrom(...words, ...'(){}[]<>@&.,:;= é😀'), maxLength: 40, size: 'max' });

  test('splits into tokens that lie in order, where they say', () => {
    const property = fc.property(anyText, (source) => {
      const tokens = tokenize(source);
      return tokens.every(({ kind, text, start, end }, index) => {
        const written = kind === 'placeholder' ? `{{${text}}}` : text;
        return source.slice(start, end) === written && start >= (tokens[index - 1]?.end ?? 0);
      });
    });
    fc.assert(property, SEEDED);
  });

  test('takes values, and what follows keeps its place', () => {
    const property = fc.property(anyText, (text) => {
      const source = `${text}\n;;§`;
      const { code } = specialise(source, { X: 12_345 });
      expect(code.placeOf(code.text.indexOf('§'))).toMatchObject({ line: source.split('\n').length, column: 3 });
    });
    fc.assert(property, { ...SEEDED, numRuns: 2000 });
  });

  test.each(['for ', '{', '(', 'a[', 'var<', '@a('])('a long run of %j does not overflow the stack', (unit) => {
    expect([...parseLeniently(`fn f() { ${unit.repeat(30_000)} }`).declarations.keys()]).toEqual(['f']);
  });
});
