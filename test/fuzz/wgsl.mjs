// WGSL for testing the parser and the analysis. Plain JavaScript, since bench/parser.mjs runs it too.
import { analyse } from '../../dist/wgsl/semantics/analyse.js';
import { misplacedFloats } from '../../dist/wgsl/semantics/misplaced-floats.js';
import { spell } from '../../dist/wgsl/semantics/types.js';
import { walk } from '../../dist/wgsl/syntax/tree.js';

export const EXPRESSION_KINDS = new Set([
  ...['literal', 'identifier', 'call', 'parenthesized'],
  ...['unary', 'binary', 'index', 'member'],
]);

/** Asks for the type and the value of every node that can have one. */
export function analyseAll(module) {
  const analysis = analyse(module);
  walk(module, (node) => {
    if (EXPRESSION_KINDS.has(node.kind)) {
      spell(analysis.typeOf(node));
      analysis.valueOf(node);
    } else if (node.name?.text && node.kind !== 'struct-member') spell(analysis.typeOfDeclared(node));
  });
  misplacedFloats(module);
}

/** A valid shader with each kind of node. It writes 7 to y[0]. */
export const EVERY_CONSTRUCT = `enable f16, subgroups;
requires pointer_composite_access;
diagnostic(off, derivative_uniformity);
alias Pair = vec2<u32>;
struct Item { @size(16) @align(16) key: Pair, weights: array<vec2<f32>, (COUNT >> 1u)>, };
const COUNT = 2u << 1u; ;
@id(3) override SCALE: f32 = .5e1;
const_assert COUNT >= 4;
@group(0) @binding(0) var<storage, read_write> y: array<f32>;
var<workgroup> total: array<atomic<u32>, 2>;
var<private> items: array<Item,COUNT>= array<Item, COUNT>();
@must_use fn twice(p: ptr<function, Pair>, by: u32,) -> u32 { (*p).x *= by; p.y >>= 1u; return p[0]; }
fn nothing() { return; }
@compute @workgroup_size(1, 1,) fn main(@builtin(local_invocation_index) lane: u32) {
  var pair = Pair(1, 2); /* a /* nested */ comment */
  let doubled = twice(&pair, 2);
  const LAST = 3;
  for (var i = 0u; i < COUNT && i <= LAST; i++) { if i == 1 { continue; } else if (i > 2) { break; } else { items[i].key.x += i; } }
  for (;;) { break; }
  var left = 0x2i;
  while left > 0 || false { left--; }
  loop { let step = 1; continuing { left += step; break if left >= 2; } }
  @diagnostic(off, derivative_uniformity) switch left { case 0, 1, { nothing(); } case 2, default: { left = ~left & 1; } }
  { const_assert !(LAST < 1); _ = &y; }
  let exchanged = atomicCompareExchangeWeak(&total[lane], 0u, 1u).old_value + atomicLoad(&total[1]);
  let sum = subgroupAdd(1u) + subgroupBallot(true).x + arrayLength(&y) + workgroupUniformLoad(&flag);
  let column = (mat2x3f() * vec2(SCALE) + vec3(1, 2, 3)).zy * f32(mat3x2(vec2h(), vec2h(), vec2h())[0].x);
  y[0] = SCALE + f32(doubled) + f32(1 << lane) - 1 + select(0.0, 0.0, sum > exchanged) * column.y;
}
var<workgroup> flag: u32;`;

/** Constant expressions of every operator, constructor and built-in function. */
export const CONSTANTS = `
7 / -2; -7 % 2; 7.5 % 2; 1 / 2.0; 1 << 40; -9 >> 1; 0xffffffffu + 2u; 2147483647i * 2i; ~5u; ~5; 6 & 3; 6u | 3; 6i ^ 3
true & false; !true || 1 < 2; false && 1 / 1 > 0; 1 == 1.0; vec2(1, 2) >= vec2(2u); 0x1.8p1; 0x1p-2f; 0x1f; 1e2; .5h; 16777217f
u32(3.9); i32(-3.9f); u32(-1i); i32(4294967295u); u32(-2.5f); f32(7u); f16(0.1); bool(2); f32(true); u32()
vec3(1, 2, 3).zy; vec4(vec2(1u), 2, 3).a; vec3f(2); vec2i(vec2f(1.5, -2.5)); vec2(); vec2u(5, 6)[1] * vec2(1, 2)
array(1, 2.5)[0]; array<u32, 3>()[2]; array(vec2(1, 2), vec2u(3, 4))[1]; mat2x2(1, 2, 3, 4)[1]
mat2x3(1, 2, 3, 4, 5, 6) * vec2f(1, 2); vec3f(1, 2, 3) * mat2x3(1, 2, 3, 4, 5, 6); (2 * mat2x2f(vec2(1), vec2(2)))[1]
(mat2x3(1, 2, 3, 4, 5, 6) * mat3x2(1, 2, 3, 4, 5, 6))[2]; transpose(mat2x3f(1, 2, 3, 4, 5, 6))[2]
determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4)); abs(-3); abs(-1.5f); sign(-4i); sign(0.5); min(2, 3u); max(1, 1.5)
clamp(vec2(-1, 9), vec2(0), vec2(4)); saturate(1.5); ceil(5); floor(-1.5); trunc(-1.5); round(2.5); round(-3.5); round(2.6)
fract(-0.25); sqrt(2); inverseSqrt(4f); pow(2, 10); exp(1); exp2(3); log(2); log2(1024); sin(1); cos(1); tan(1); asin(.5)
acos(.5); atan(2); atan2(1, -2); sinh(1); cosh(1); tanh(1); asinh(1); acosh(2); atanh(.5); degrees(1); radians(90)
fma(2, 3, 4); mix(vec2(0), vec2(8f), .25); step(1, 1); smoothstep(0, 4, 1); ldexp(3, 2); ldexp(3, 2i); quantizeToF16(0.1)
modf(-2.25).fract; modf(vec2f(2.5)).whole; frexp(12.0).fract; frexp(12f).exp; select(1, 2u, true)
select(vec2(1, 2), vec2(3, 4), vec2(true, false)); all(vec2(true, false)); any(vec2(true, false)); dot(vec2(1, 2), vec2u(3, 4))
length(vec2(3, 4)); length(-2f); distance(vec2f(1), vec2f(4, 5)); normalize(vec2(3, 4)); cross(vec3(1, 2, 3), vec3(4, 5, 7))
reflect(vec2(1, -1), vec2(0, 1)); refract(vec2(.6, -.8), vec2(0, 1), .5); faceForward(vec2(1, 2), vec2(1), vec2(1))
countOneBits(-2); countLeadingZeros(5u); countTrailingZeros(8); countTrailingZeros(0u); firstLeadingBit(-8); firstLeadingBit(0u)
firstTrailingBit(vec2(12u, 0)); reverseBits(3u); extractBits(0xf0i, 4, 4); extractBits(0xf0u, 4, 4); insertBits(0u, 7, 4, 2)
bitcast<u32>(1f); bitcast<vec2f>(vec2(0x40000000u)); bitcast<i32>(vec2h(1, -2)); bitcast<vec2h>(0x3c00u); bitcast<u32>(-1i)
pack4x8snorm(vec4(-1, .5, 0, 2)); pack4x8unorm(vec4(1, .5, 0, 2)); pack2x16snorm(vec2(-.5, 1)); pack2x16unorm(vec2(.5, 1))
pack2x16float(vec2(1, -2)); pack4xI8(vec4(-1, 2, 300, 4)); pack4xU8(vec4(1, 2, 300, 4)); pack4xI8Clamp(vec4(-200, 2, 300, 4))
pack4xU8Clamp(vec4(1, 2, 300, 4)); unpack4x8snorm(0x7f80c001); unpack4x8unorm(0xff804001); unpack2x16snorm(0x8000c000)
unpack2x16unorm(0xffff4000); unpack2x16float(0xc0003c00); unpack4xI8(0x80ff0102); unpack4xU8(0x80ff0102)
dot4I8Packed(0x80ff0102, 0x01020304); dot4U8Packed(0x80ff0102, 0x01020304)`
  .trim()
  .split(/; |\n/);

const list = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const inFunction = (body) => `fn f() { ${body} }`;

/** Each makes a source whose length is proportional to `n`. */
export const HOSTILE_SHAPES = {
  'dense statements': (n) => inFunction(`var a = 1; ${'a=a+1;'.repeat(n)}`),
  'nested brackets': (n) => `const a = ${'('.repeat(n)}1${')'.repeat(n)};`,
  'nested blocks': (n) => inFunction('{'.repeat(n) + '}'.repeat(n)),
  'nested types': (n) => `alias A = ${'array<'.repeat(n)}f32${'>'.repeat(n)};`,
  'unary operators': (n) => `const a = ${'-'.repeat(n)}1;`,
  'one long sum': (n) => `const a = 1${'+1'.repeat(n)};`,
  'long sums within the limit': (n) => list(n / 500, (i) => `const a${i} = 1${'+1'.repeat(500)};`),
  'a chain of members': (n) => `const a = b${'.x'.repeat(n)};`,
  'a chain of else if': (n) => inFunction(`${'if a {} else '.repeat(n)}{}`),
  'comparisons that look like templates': (n) => `const a = f(${'a<b,'.repeat(n)}1);`,
  'unclosed attributes': (n) => '@a(;'.repeat(n),
  'broken declarations': (n) => 'const a = ?;'.repeat(n),
  'a chain of constants': (n) => list(n, (i) => `const a${i} = a${i + 1} + 1;`).concat(`const a${n} = 0;`),
  'a cycle of aliases': (n) => list(n, (i) => `alias A${i} = array<A${(i + 1) % n}, 2>;`),
  'structs that double': (n) =>
    list(n, (i) => `struct S${i} { a: S${i + 1}, b: S${i + 1} } const s${i} = S${i}();`).concat(
      `struct S${n} { a: f32 }`,
    ),
  'large zero values': (n) => list(n, (i) => `const a${i} = array<f32, 4096>();`),
  'members of a wide struct': (n) =>
    `struct S { ${list(n, (i) => `m${i}: f32,`)} } var<private> s: S; ${inFunction(list(n, (i) => `_ = s.m${i};`))}`,
  'a long number': (n) => `const a = ${'1'.repeat(n)}; const b = 0x${'f'.repeat(n)}p;`,
};
