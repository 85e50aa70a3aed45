import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Scope } from '../../src/space/scope.js';
import { InvalidJob } from '../../src/spec/invalid.js';
import { Files } from '../../src/wgsl/preprocess/files.js';
import { Template } from '../../src/wgsl/transform/template.js';
import { SEEDED } from './jobs.js';

function link(source, files = {}, problem = {}, sourceName = 'main.wesl') {
  const scope = Scope.ofProblem(problem);
  const surroundings = { sourceName, files: Files.of(files), parameters: [] };
  return new Template(source, scope, '/source', surroundings).specialise(scope.slots).code;
}

const squeezed = (...args) =>
  link(...args)
    .text.replace(/\s+/g, ' ')
    .trim();

const MATH = { 'lib/math.wesl': 'const K = 2;\nfn f() { _ = K; }\nfn unused() { missing(); }' };

test.each([
  'import package::lib::math::f; fn m() { f(); }',
  'import package::lib::math::{f as g, K,}; fn m() { g(); }',
  'import package::{lib::{math}}; fn m() { math::f(); }',
  'import package::lib; fn m() { lib :: /* c */ math::f(); }',
  'import super::lib::math::f; fn m() { f(); }',
  'import lib::math as other; fn m() { other::f(); }',
  'fn m() { package::lib::math::f(); }',
  'fn m() { f(); } import package::lib::math::f; import package::absent::g;',
  '\uFEFF#import lib::math::{\r\n  f, // this one\r\n  K\r\n}\r\nfn m() { f(); }',
  '#import lib::math::f;\nfn m() { f(); }',
  '#import "lib/math.wesl"::f\nfn m() { f(); }',
  '#import "lib/math.wesl" as math\nfn m() { math::f(); }',
])('%j brings in only what is used', (source) => {
  expect(squeezed(source, MATH)).toBe('fn m() { f(); } fn f() { _ = K; } const K = 2;');
});

test.each([
  ['a .wgsl file', 'package::a', { 'a.wgsl': 'const X = 1;' }, 'main.wesl'],
  ['.wesl before .wgsl', 'package::a', { 'a.wgsl': 'const X = 2;', 'a.wesl': 'const X = 1;' }, 'main.wesl'],
  ['the root first', 'package::a', { 'k/a.wesl': 'const X = 2;', 'a.wesl': 'const X = 1;' }, 'k/main.wesl'],
  ['a root above the source', 'package::b::a', { 'src/b/a.wesl': 'const X = 1;' }, 'src/k/main.wesl'],
  [
    'two levels of super',
    'super::super::a',
    { 'k/j/a.wesl': 'const X = 2;', 'k/a.wesl': 'const X = 1;' },
    'k/j/m.wesl',
  ],
  ['the parent module', 'super', { 'k.wesl': 'const X = 1;' }, 'k/main.wesl'],
  ['a crate beside ours', 'gfx::a', { '../../gfx/src/a.wesl': 'const X = 1;' }, 'main.wesl'],
  ["a package's top module", 'gfx', { 'gfx/lib.wesl': 'const X = 1;' }, 'main.wesl'],
  ['a declared path', 'gfx::a', { 'x/y.wgsl': '#define_import_path gfx::a\nconst X = 1;' }, 'main.wesl'],
  [
    "another package's own root",
    'gfx::a::b',
    { 'gfx/a/b.wesl': 'import package::u::X;', 'gfx/u.wesl': 'const X = 1;', 'u.wesl': 'const X = 2;' },
    'main.wesl',
  ],
])('an import finds %s', (_, module, files, name) => {
  expect(squeezed(`import ${module}::X; const Y = X;`, files, {}, name)).toBe('const Y = X; const X = 1;');
});

test.each([
  [
    'two modules declare one name',
    'fn f() { package::a::f(); package::b::f(); }',
    { 'a.wesl': 'fn f() {}', 'b.wesl': 'fn f() { let b_f = 1; }' },
    'fn f() { a_f(); b_f_2(); } fn a_f() {} fn b_f_2() { let b_f = 1; }',
  ],
  [
    "a module hides one of WGSL's functions from itself alone",
    'fn m() { _ = max(1, package::a::max()); }',
    { 'a.wesl': 'fn max() {}' },
    'fn m() { _ = max(1, a_max()); } fn a_max() {}',
  ],
  [
    'a local would hide a variable',
    'import package::a; fn m(v: u32) { _ = v + a::v + s.v; }',
    { 'a.wesl': 'var<private> v: u32;' },
    'fn m(local_v: u32) { _ = local_v + v + s.v; } var<private> v: u32;',
  ],
  ['a local hides an import', 'import package::a::v; fn m() { let v = 1; _ = v; }', {}, 'fn m() { let v = 1; _ = v; }'],
  [
    'modules import each other and the source',
    'const A = 1; fn m() { package::a::f(); }',
    { 'a.wesl': 'const B = package::main::A; fn f() { package::b::g(); }', 'b.wesl': 'fn g() { _ = super::a::B; }' },
    'const A = 1; fn m() { f(); } fn f() { g(); } fn g() { _ = B; } const B = A;',
  ],
  [
    'one file has two names',
    'const Y = super::a::X + package::k::a::X;',
    { 'a.wesl': 'const X = 1;', '../k/a.wesl': 'const X = 1;' },
    'const Y = X + X; const X = 1;',
  ],
  [
    'modules have directives and assertions',
    'const P = 1; import package::a::T; enable f16; alias U = T;',
    { 'a.wesl': 'enable f16; enable subgroups; alias T = f16; const_assert 1 < 2;' },
    'enable f16; enable subgroups; const P = 1; alias U = T; alias T = f16; const_assert 1 < 2;',
  ],
  ['the entry point is imported', 'import package::a::k;', { 'a.wesl': '@compute fn k() {}' }, '@compute fn k() {}'],
])('where %s, each name keeps its meaning', (_, source, files, expected) => {
  expect(squeezed(source, files)).toBe(expected);
});

test.each([
  ['@if(A) const a = 1; @elif(B) const a = 2; @else const a = 3;', { B: true }, 'const a = 2;'],
  ['@if(A) const a = 1; @elif(B) const a = 2; @else const a = 3;', { A: 1, B: true }, 'const a = 1;'],
  ['@if(A) const a = 1; @elif(B) const a = 2; @else const a = 3;', { A: 0 }, 'const a = 3;'],
  ['@if(FAST && !(MODE_SLOW || T > 8)) fn f() {}', { MODE: 'FAST', T: 8 }, 'fn f() {}'],
  ['@compute @if(A) @workgroup_size(1) fn f() {} fn g() {}', {}, 'fn g() {}'],
  ['struct S { @if(A) a: array<f32, 2>, b: u32, @if(A) c: u32 }', {}, 'struct S { b: u32, }'],
  ['fn f(@if(A) a: u32, b: u32) {}', {}, 'fn f( b: u32) {}'],
  ['fn f() { @if(A) if a {} else if b {} else {} @else (*p)++; }', {}, 'fn f() { (*p)++; }'],
  ['fn f() { switch 1 { @if(A) case 1, 2: {} default: {} } }', {}, 'fn f() { switch 1 { default: {} } }'],
  ['@if(!A) { const a = 1; @if(A) { const b = 1; } } @else { const a = 2; }', {}, 'const a = 1;'],
  ['fn f() { @if(A) { let a = 1; } @else { let a = 2; } _ = a; }', {}, 'fn f() { let a = 2; _ = a; }'],
  ['fn f() { let a = 1; @if(true) { let a = 2; } }', {}, 'fn f() { let a = 1; { let a = 2; } }'],
  ['fn f(a: u32) { @if(true) { var<function> a = 2; } }', {}, 'fn f(a: u32) { { var<function> a = 2; } }'],
  ['@if(A) import package::no::{K}; @else import package::lib::math::K; const a = K;', {}, 'const a = K; const K = 2;'],
  ['import constants::S; const a = S - constants::T;', { S: 4, T: -1 }, 'const a = 4 - (-1);'],
  [
    'const a = #{S}u + #T;\nalias A = t<##F##>;',
    { S: 4, T: 2, F: 'r8unorm' },
    'const a = 4u + 2; alias A = t<r8unorm>;',
  ],
  ['#ifdef A\na\n#else ifdef B\nb\n#else if C == true\nc\n#else\nd\n#endif', { C: true }, 'c'],
])('%j with %j', (source, problem, expected) => {
  expect(squeezed(source, MATH, problem)).toBe(expected);
});

test("the job's values reach imported constants, with or without directives", () => {
  expect(squeezed('const a = package::lib::math::K;', MATH, { K: 8 })).toBe('const a = K; const K = 8;');
  expect(squeezed('#import lib::math::K\nconst a = K;', MATH, { K: 8 })).toBe('const a = K; const K = 8;');
  expect(squeezed('#pragma x\nimport lib::math::{K}; const a = K;', MATH, { K: 8 })).toBe('const a = K; const K = 8;');
  const files = { 'a.wesl': 'const K = 1;', 'b.wesl': 'const K = 2;' };
  expect(squeezed('import package::b::K; const a = package::a::K + K;', files, { K: 8, a_K: 9 })).toBe(
    'const a = a_K + K; const a_K = 9; const K = 8;',
  );
});

test("#import name stands for a file's text, once, and the source's macros reach modules", () => {
  const files = {
    'shared/a.wgsl': '#import b\nconst A = 1;',
    'shared/b.wgsl': '#import a\n#ifdef on\nconst B = 2;\n#endif',
  };
  expect(squeezed('#import a\n#import b // again', files, { on: true })).toBe('const B = 2; const A = 1;');
  expect(squeezed('#import c', { 'far/away/c.wgsl': 'const C = 3;' })).toBe('const C = 3;');
  const module = { 'm.wgsl': '#define_import_path gfx\n#ifdef ON\nconst X = #{ON};\n#endif' };
  expect(squeezed('#define ON 5\n#import gfx\nconst a = gfx::X;', module)).toBe('const a = X; const X = 5;');
});

test('a place in the linked text leads back to its file, line and column', () => {
  const files = {
    'a.wesl': '@if(OFF) fn no() {}\r\nimport package::b;\r\nfn f() { b::g(); bad(); }',
    'b.wesl': 'fn g() {}',
  };
  const code = link('import package::a::f;\nfn m() { f(); worse(); }', files);
  expect(code.placeOf(code.text.indexOf('bad'))).toMatchObject({ file: 'a.wesl', line: 3, column: 18 });
  expect(code.placeOf(code.text.indexOf('worse'))).toMatchObject({ file: 'main.wesl', line: 2, column: 15 });
});

test.each([
  ['\nimport package::lib::mth::f;\nconst a = f;', {}, /Line 2 of main.wesl: .*"lib\/mth.wesl".*"lib\/math.wesl"/],
  ['import package::lib::math;\nconst a = math::k;', {}, /Line 2 of main.wesl: lib\/math.wesl declares no "k".*"K"/],
  ['const a = package::a::X;', { 'a.wesl': '\n\nimport package::no::X;' }, /files\/a.wesl: Line 3 of a.wesl/],
  ['const a = package::a::X;', { 'a.wesl': '@if(ON) const X = 1;' }, /branch that these values leave out/],
  ['const a = package::a::X;', { 'a.wesl': 'const W = 1\nconst X = 1;' }, /Line 2 of a.wesl: Expected ";"/],
  [
    'const a = package::a::X;',
    { 'a.wesl': 'import super::b::X;', 'b.wesl': 'import super::a::X;' },
    /lead to each other/,
  ],
  ['import package::a::K; import lib::math::K; const a = K;', { 'a.wesl': 'const K = 1;' }, /Two imports/],
  ['import package::a::X\nconst a = 1;', {}, /Line 1 .* needs ";"/],
  ['import package::a::*;', {}, /List the names/],
  ['#import nothing', {}, /"nothing.wgsl" is not among/],
  ['const a = 1;\n@else const b = 1;', {}, /Line 2 .* does not follow an @if/],
  ['\n@if(A &&) const b = 1;', {}, /Line 2 .*a number or a name is needed/],
  ['const a = constants::SIZE;', {}, /"SIZE" has no value/],
  ['const a = #{SIZE};', {}, /"SIZE" has no value/],
  [`import ${'{'.repeat(100_000)}`, {}, /over 64 lists deep/],
  [
    `import a::${'n'.repeat(9999)} as b; fn f() { ${'b(); '.repeat(999)}}`,
    { 'a.wesl': `fn ${'n'.repeat(9999)}() {}` },
    /source is over/,
  ],
])('fault %#', (source, files, message) => {
  expect(() => link(source, { ...MATH, ...files })).toThrow(message);
});

test('every file counts for reuse once a source imports', () => {
  const reached = (text) => Files.of(MATH).reachableFrom({ name: undefined, text }).length;
  expect(['import a::b;', '#import a', 'a::b', '// import a::b;'].map(reached)).toEqual([1, 1, 1, 0]);
});

test('any text is linked or refused with a place', () => {
  const words =
    'import package:: super:: a b f :: { } ( ) , ; as @if(A) @if(!A) @else @elif( fn const = "  \n#import \n #{A}';
  const text = fc
    .array(fc.constantFrom(...words.split(' '), 'const f = 1;'), { maxLength: 25 })
    .map((all) => all.join(' '));
  const property = fc.property(text, text, (source, module) => {
    try {
      const code = link(`${source} const z = package::a::f;`, { 'a.wesl': module }, { A: true });
      expect(code.placeOf(code.text.length - 1).line).toBeGreaterThan(0);
    } catch (error) {
      if (!(error instanceof InvalidJob)) throw error;
      expect(error.message).toMatch(/Line \d+ of (main|a).wesl/);
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});
