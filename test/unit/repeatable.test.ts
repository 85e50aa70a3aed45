import { expect, test } from 'vitest';
import { engineWith, planOf } from './jobs.js';

const PRELUDE = `
  struct S { n: u32, v: vec2u }
  @group(0) @binding(0) var<storage, read_write> x: array<u32>;
  @group(0) @binding(1) var<storage, read_write> y: array<u32>;
  @group(0) @binding(2) var<storage, read_write> s: S;
  @group(0) @binding(3) var<storage, read_write> a: array<atomic<u32>>;
  @group(0) @binding(4) var<storage> fixed: array<u32>;
  fn get() -> u32 { return y[0]; }
  fn put(value: u32) { y[0] = value; }
  fn both() { put(get()); }
  fn bump(p: ptr<storage, u32, read_write>) { *p += 1; }`;

/** Each body is the entry point of one dispatch. */
function isRepeatable(bodies, bind) {
  const source = [PRELUDE, ...bodies.map((body, index) => `@compute @workgroup_size(1) fn f${index}() { ${body} }`)];
  const dispatches = bodies.map((_, index) => ({ entryPoint: `f${index}`, workgroups: [1], bind }));
  const buffers = Object.fromEntries(['x', 'y', 's', 'a', 'fixed'].map((name) => [name, { type: 'u32', length: 4 }]));
  const { example } = planOf({ buffers, engines: [engineWith({ source, dispatches })] }).engines[0];
  expect(example.unreadable).toBeUndefined();
  return example.isRepeatable;
}

test.each([
  'y[0] = y[0] + 1;',
  'y[y[0]] = 1;',
  'if y[0] == 0 { y[1] = 1; }',
  'if (y[0] >= 1) { y[0] = 0; }',
  'switch y[0] { default { y[0] = 1; } }',
  'loop { y[1] = 1; continuing { break if y[0] != 0; } }',
  ...['+', '-', '*', '/', '%', '&', '|', '^', '<<', '>>'].map((operator) => `y[0] ${operator}= 1;`),
  'y[0]++;',
  'if true {} y[0]--;',
  'y /* = */ [0] /* = */ += 1;',
  's.v.x += 1;',
  's.v[0] = s.n;',
  '(y[0]) += 1;',
  '(y)[0]++;',
  `${'('.repeat(40)}y${')'.repeat(40)}[0]++;`,
  'for (y[0]++; false;) {}',
  'for (var i = 0; i < 2; y[0] += 1) { i++; }',
  'for (; y[0] < 9; y[0] = 9) {}',
  'let p = &y[0]; *p += 1;',
  'let p = &y; p[0] = p[1];',
  'let p = &(y[0]); *p += 1;',
  'let p = &((s).n); *p += 1;',
  'let y = &y; y[0]++;',
  'let arrayLength = &y; arrayLength[0]++;',
  '*(&y[0]) += 1;',
  '*&y[0] = *&y[1];',
  'bump(&y[0]);',
  'bump(&(y[0]));',
  'atomicAdd(&a[0], 1);',
  'x[0] = atomicExchange(&(a[0]), 1);',
  'atomicStore(&a[0], atomicLoad(&a[1]));',
  '_ = atomicMax(&a[0], 1);',
  '_ = y[0]; y[0] = 1;',
  'put(get() + 1);',
  'both();',
  '{ let y = 1; } y[0]++;',
  'for (var y = 0; y < 1; y++) {} y[0]++;',
])('reads what it wrote: %s', (body) => {
  expect(isRepeatable([body])).toBe(false);
});

test.each([
  'y[x[0]] = x[1] * 2;',
  's.v.x = (x[0]);',
  'if x[0] == 0 { y[0] = 1; }',
  'y[arrayLength(&y) - 1] = 1;',
  'y[arrayLength(&(y)) - 1] = 1;',
  'atomicStore(&a[0], x[0]);',
  'x[0] = get();',
  'put(1); // y[0]++;',
  'let p = &fixed; y[0] = p[0];',
  '_ = x[0]; y[0] = 1;',
  'y[0] = fixed[0] & x[0];',
  'y[0] = 1 & (x[0] + 1);',
  'var x = 1u; x += 1; y[0] = x;',
])('repeats: %s', (body) => {
  expect(isRepeatable([body])).toBe(true);
});

test.each([
  [['y[0] = x[0];', 's.n = y[0];'], true],
  [['s.n = y[0];', 'y[0] = x[0];'], false],
  [['y[0] = 1;', 's.n = y[1];', 'y[1] = 2;'], false],
])('the dispatches %j repeat: %s', (bodies, expected) => {
  expect(isRepeatable(bodies)).toBe(expected);
});

test('it goes by the buffer, not by the variable', () => {
  expect(isRepeatable(['y[0] = x[0];'], { x: 'y' })).toBe(false);
});
