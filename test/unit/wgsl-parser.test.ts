import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { entryPoints } from '../../src/wgsl/reflect/attributes.js';
import { resourcesOf } from '../../src/wgsl/reflect/resources.js';
import { analyse } from '../../src/wgsl/semantics/analyse.js';
import { ParseError, parse, parseExtended, parseLeniently } from '../../src/wgsl/syntax/parse.js';
import { tokenize } from '../../src/wgsl/syntax/tokens.js';
import { childrenOf, walk } from '../../src/wgsl/syntax/tree.js';
import { analyseAll, EVERY_CONSTRUCT, HOSTILE_SHAPES } from '../fuzz/wgsl.mjs';
import { SEEDED } from './jobs.js';

/** With every operation in brackets, and template lists in ‹ ›. */
function grouped(node) {
  const parts = childrenOf(node).map(grouped);
  if (node.kind === 'literal') return node.text;
  if (node.kind === 'identifier') return node.name + (parts.length > 0 ? `‹${parts.join(', ')}›` : '');
  if (node.kind === 'binary') return `(${parts.join(` ${node.operator} `)})`;
  if (node.kind === 'unary') return `(${node.operator}${parts[0]})`;
  if (node.kind === 'call') return `${parts[0]}(${parts.slice(1).join(', ')})`;
  if (node.kind === 'index') return `${parts[0]}[${parts[1]}]`;
  return node.kind === 'member' ? `${parts[0]}.${node.member.text}` : parts[0];
}

const expressionOf = (text) => parse(`const c = ${text};`).items[0].initializer;

function expectNested(module) {
  walk(module, (node) => {
    const edges = [node.start, ...childrenOf(node).flatMap(({ start, end }) => [start, end]), node.end];
    if (edges.some((edge, index) => edge < edges[index - 1])) expect.fail(`A ${node.kind} has the edges ${edges}.`);
  });
}

describe('expressions', () => {
  test.each([
    ['a + b * c - d', '((a + (b * c)) - d)'],
    ['a < b || c > d', '((a < b) || (c > d))'],
    ['f(a < b, c > d)', undefined],
    ['f(a < b, (c > d))', 'f((a < b), (c > d))'],
    ['a[b < c] > d', '(a[(b < c)] > d)'],
    ['a << b >= c >> d', '((a << b) >= (c >> d))'],
    ['array<vec2<f32>, 1 << 2>()', 'array‹vec2‹f32›, (1 << 2)›()'],
    ['array<i32, select(2, 3, a > b)>()', 'array‹i32, select(2, 3, (a > b))›()'],
    ['array<i32, 2>()[0]<=a', '(array‹i32, 2›()[0] <= a)'],
    ['-*p.x[1] & &q', '((-(*p.x[1])) & (&q))'],
    ['a > = b', undefined],
  ])('%s is %s', (text, expected) => {
    if (expected) expect(grouped(expressionOf(text))).toBe(expected);
    else expect(() => expressionOf(text)).toThrow(ParseError);
  });

  test('any tree comes back from its text', () => {
    const operator = fc.constantFrom(...'+ - * / % & | ^ << >> == != < <= > >= && ||'.split(' '));
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 5 },
        fc.constantFrom('a', 'é', '1u', '.5', '0x1p2', 'true'),
        fc.tuple(tie('tree'), operator, tie('tree')).map((parts) => `(${parts.join(' ')})`),
        fc.tuple(fc.constantFrom(...'-!~*&'), tie('tree')).map(([sign, operand]) => `(${sign}${operand})`),
        fc.tuple(tie('tree'), tie('tree')).map(([count, given]) => `array‹vec2‹T›, ${count}›(${given})`),
        fc.tuple(tie('tree'), tie('tree')).map(([given, index]) => `f(${given}, b)[${index}].x`),
      ),
    }));
    const property = fc.property(tree, fc.boolean(), (text, isTight) => {
      const written = text.replaceAll('‹', '<').replaceAll('›', '>');
      expect(grouped(expressionOf(isTight ? written.replaceAll(' ', '') : written))).toBe(text);
    });
    fc.assert(property, SEEDED);
  });
});

describe('a module', () => {
  const shapeOf = (node) => [node.kind, ...childrenOf(node).map(shapeOf)];
  const words = EVERY_CONSTRUCT.replace(/\/\*.*\*\//, '').split(/\s+/);

  test('has the same tree under any blankspace and comments', () => {
    const blank = fc.constantFrom(...' \t\n\v\f\r\u0085\u200e\u200f\u2028\u2029', '/* ; /* } */ */ ', '// {\n');
    const property = fc.property(fc.array(blank, { minLength: 1 }), (blanks) => {
      const module = parse(words.map((word, index) => `${word}${blanks[index % blanks.length]}`).join(''));
      expect(shapeOf(module)).toEqual(shapeOf(parse(EVERY_CONSTRUCT)));
    });
    fc.assert(property, { ...SEEDED, numRuns: 50 });
  });

  test('keeps its nodes in order and inside their parents, whatever is cut or swapped', () => {
    const tokens = tokenize(EVERY_CONSTRUCT);
    const token = fc.constantFrom(...tokens);
    const property = fc.property(token, fc.option(token), ({ start, end }, other) => {
      const module = parseLeniently(
        `${EVERY_CONSTRUCT.slice(0, start)} ${other?.text ?? ''} ${EVERY_CONSTRUCT.slice(end)}`,
      );
      expectNested(module);
      const unparsed = [];
      walk(module, (node) => void (node.kind === 'unparsed' && unparsed.push(node)));
      expect(module.unparsed).toEqual(unparsed);
    });
    fc.assert(property, { ...SEEDED, numRuns: 500 });
  });

  test('is the same when its end is read later', () => {
    const text = `${EVERY_CONSTRUCT}\nconst LATE = 1;`;
    expect(parseExtended(parse(EVERY_CONSTRUCT), text)).toEqual(parse(text));
  });

  test('gives a statement its semicolon, but not in a for header', () => {
    const text = 'fn f(a: u32,) { for (var i = 0; i < 2; i++) { x[i] += 1 ; } }';
    const [{ body, parametersEnd }] = parse(text).items;
    const [{ initializer, update, body: inner }] = body.statements;
    const texts = [initializer, update, ...inner.statements].map(({ start, end }) => text.slice(start, end));
    expect([texts, parametersEnd]).toEqual([['var i = 0', 'i++', 'x[i] += 1 ;'], text.indexOf(')')]);
  });

  test.each([
    ['fn f() { let a = 1 §}', 'Expected ";", but found "}"'],
    ['fn f() { a §; }', 'an assignment or a call'],
    ['const a = 1 §const b = 2;', 'Expected ";"'],
    ['fn f() { §', 'found the end'],
    [`const a = ${'('.repeat(256)}§1${')'.repeat(256)};`, 'nests over 256'],
    [`const a = §1${' + 1'.repeat(600)};`, 'over 600'],
    [`const a = §(1${' + 1'.repeat(400)})${' + 1'.repeat(400)};`, 'over 600'],
  ])('fault %# is named, with its place', (marked, message) => {
    expect(() => parse(marked.replace('§', ''))).toThrow(
      expect.objectContaining({ message: expect.stringContaining(message), offset: marked.indexOf('§') }),
    );
  });

  test.each(Object.keys(HOSTILE_SHAPES))('with %s overflows no stack', (name) => {
    expect(() => analyseAll(parseLeniently(HOSTILE_SHAPES[name](5000)))).not.toThrow();
  });
});

describe('what is not parsed', () => {
  const BINDING = '@group(0) @binding(0) var<storage, read_write> y: array<f32>;';

  test.each([
    ['@compute fn main() { do { y[0] = 1; } until true; }', '{ do { y[0] = 1; } until true; }'],
    ['@compute fn main<T>() { y[0] = 1; }', '<T>() { y[0] = 1; }'],
    ['@compute @novel(a: 1) fn main() { y[0] += 1; }', '(a: 1)'],
    ['const c = [1]; @compute fn main() { y[0] += c; }', '[1]'],
    ['struct S { a: f32; } @compute fn main() { y[0] += S().a; }', '{ a: f32; }'],
    ['enum E { a } @compute fn main() { y[0] += 1; }', 'enum E { a }'],
  ])('in %j is %j, and hides no binding', (rest, expected) => {
    const module = parseLeniently(BINDING + rest);
    expect(module.unparsed.map((node) => analyse(module).textOf(node))).toEqual([expected]);
    expect(resourcesOf(module, entryPoints(module)[0])).toMatchObject([
      { variable: 'y', isRead: true, isWritten: true },
    ]);
  });
});

describe('names', () => {
  // ¹ marks the declaration that the use at ² refers to.
  test.each([
    'const ¹a = 1; fn f() { let a = ²a; }',
    'fn f() { _ = ²a; let a = 1; } const ¹a = 1;',
    'const a = 1; fn f(¹a: u32) { _ = ²a; }',
    'alias ¹a = u32; fn f(a: u32, b: ²a) -> a {}',
    'const ¹a = 1; fn f() { { let a = 2; } for (var a = 0;;) {} _ = ²a; }',
    'fn f() { for (var ¹a = 0;; ²a++) { let a = 1; } }',
    'fn f() { loop { let ¹a = true; continuing { break if ²a; } } }',
    'const ¹a = 1; fn f() { switch 1 { case 0 { let a = 2; } case ²a { } } }',
    'fn ¹min() {} fn f() { ²min(); }',
    'const position = 1; fn f(@builtin(²position) p: vec4f) {}',
    'fn f() { { let a = 1; } _ = ²a; }',
  ])('%s', (marked) => {
    const offsetOf = (mark) =>
      marked.includes(mark) ? marked.slice(0, marked.indexOf(mark)).replace(/[¹²]/, '').length : undefined;
    const module = parse(marked.replace(/[¹²]/g, ''));
    const found = [];
    walk(module, (node) => {
      if (node.kind === 'identifier' && node.start === offsetOf('²'))
        found.push(analyse(module).declarationOf(node)?.name.start);
    });
    expect(found).toEqual([offsetOf('¹')]);
  });
});

describe('values', () => {
  const analysed = (text) => {
    const module = parse(`override O = 3u; override UNSET: u32; var<private> v = 1; const c = ${text};`);
    return analyse(module).valueOf(module.declarations.get('c').initializer);
  };

  test('an override counts with its initializer', () => {
    expect(analysed('O * 2')).toBe(6n);
  });

  test.each([
    'UNSET',
    'v',
    'select(v, 1, true)',
    'c',
    '1 / 0',
    '1 << 63',
    '1e38f * 10',
    'vec2(1)[2]',
    'vec2(1).z',
    'novel(1)',
  ])('%s has none', (text) => {
    expect(analysed(text)).toBeUndefined();
  });
});
