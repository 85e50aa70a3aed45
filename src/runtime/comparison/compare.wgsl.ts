import { MAX_MIP_LEVELS } from '../../data/texture-formats.js';
import { MARK } from './checker.js';
import { NEAR } from './rules.js';

export const KINDS = { unsigned: 0, signed: 1, f32: 2, f16: 3, unorm: 4, snorm: 5, padding: 6 };

const COMMON = /* wgsl */ `
// Compares an output with what it should hold, so that only a summary is read back.
${Object.entries(KINDS)
  .map(([name, kind]) => `const ${name.toUpperCase()} = ${kind}u;`)
  .join('\n')}
const WORKGROUP = 256u;
const INFINITY = 0x7f800000u;

// As 'Rule' in rules.ts. For UNORM and SNORM, errors are in steps.
struct Rule { kind: u32, bits: u32, atol: f32, rtol: f32, floor: f32, floorAtZero: f32, nearError: f32 }

// A mip level's first index, and that in the texture's copy, where 'rowPadding' unused steps follow each row.
struct Level { first: u32, firstInCopy: u32, rowLength: u32, rowPadding: u32 }

// Indexes count steps of 'stepBits'. A buffer has no levels.
struct Output {
  length: u32, stepBits: u32, levelCount: u32, nanMayMatch: u32, @align(16) rule: Rule,
  @align(16) levels: array<Level, ${MAX_MIP_LEVELS}>,
}

// The first index is kept inverted, so that a cleared summary means "no mismatch". Floats that are not negative are
// in the order of their bits.
struct Summary {
  mismatches: atomic<u32>, invertedFirst: atomic<u32>, got: u32, want: u32,
  integerError: atomic<u32>, floatError: atomic<u32>, relativeError: atomic<u32>, isFar: atomic<u32>,
  tiny: atomic<u32>, nonZero: atomic<u32>, infinite: atomic<u32>, marked: atomic<u32>,
}

@group(0) @binding(0) var<uniform> output: Output;
@group(0) @binding(1) var<storage, read> got: array<u32>;
@group(0) @binding(2) var<storage, read> want: array<u32>;
@group(0) @binding(3) var<storage, read_write> summary: Summary;

// The rest of the word, from an index on.
fn wordsAt(index: u32) -> vec2u {
  var at = vec2u(index);
  if (output.levelCount != 0u) {
    var found = 0u;
    while (found + 1u < output.levelCount && output.levels[found + 1u].first <= index) { found++; }
    let level = output.levels[found];
    let within = index - level.first;
    at.x = level.firstInCopy + within + within / level.rowLength * level.rowPadding;
  }
  if (output.stepBits == 32u) { return vec2u(got[at.x], want[at.y]); }
  let word = at >> vec2u(select(2u, 1u, output.stepBits == 16u));
  return vec2u(got[word.x], want[word.y]) >> ((at * output.stepBits) & vec2u(31u));
}

fn maskOf(rule: Rule) -> u32 { return 0xffffffffu >> (32u - rule.bits); }

fn signedOf(rule: Rule, bits: vec2u) -> vec2i { return extractBits(vec2i(bits), 0u, rule.bits); }

// The two lowest SNORM codes both stand for -1.
fn valuesOf(rule: Rule, bits: vec2u) -> vec2f {
  if (rule.kind == F32) { return bitcast<vec2f>(bits); }
  if (rule.kind == F16) { return unpack2x16float(bits.x | (bits.y << 16u)); }
  if (rule.kind == UNORM) { return vec2f(bits); }
  return vec2f(max(signedOf(rule, bits), vec2i(1 - (1i << (rule.bits - 1u)))));
}

fn allowedError(rule: Rule, values: vec2f) -> f32 {
  return rule.atol + max(rule.rtol * abs(values.y), select(rule.floor, rule.floorAtZero, values.x == 0.0));
}

// NaN and infinity are told by their bits: WGSL lets a compiler assume that floats hold neither.
fn infinityOf(rule: Rule) -> u32 { return select(INFINITY, 0x7c00u, rule.kind == F16); }

fn magnitudesOf(rule: Rule, bits: vec2u) -> vec2u { return bits & vec2u(maskOf(rule) >> 1u); }

fn matches(rule: Rule, bits: vec2u) -> bool {
  if (rule.kind <= SIGNED) { return bits.x == bits.y; }
  let magnitudes = magnitudesOf(rule, bits);
  let infinity = vec2u(infinityOf(rule));
  if (any(magnitudes > infinity)) { return output.nanMayMatch != 0u && all(magnitudes > infinity); }
  if (any(magnitudes == infinity)) { return bits.x == bits.y; }
  let values = valuesOf(rule, bits);
  return abs(values.x - values.y) <= allowedError(rule, values);
}

// Gives the summary's integerError, floatError, relativeError and isFar for one mismatch.
fn errorsOf(rule: Rule, bits: vec2u) -> vec4u {
  if (rule.kind <= SIGNED) {
    let ordered = select(bits, vec2u(signedOf(rule, bits)) ^ vec2u(0x80000000u), rule.kind == SIGNED);
    return vec4u(max(ordered.x, ordered.y) - min(ordered.x, ordered.y), 0u, 0u, 1u);
  }
  if (any(magnitudesOf(rule, bits) >= vec2u(infinityOf(rule)))) { return vec4u(0u, INFINITY, INFINITY, 1u); }
  let values = valuesOf(rule, bits);
  let error = abs(values.x - values.y);
  let size = abs(values.y);
  let near = max(max(${NEAR.tolerances} * allowedError(rule, values), ${NEAR.share} * size), rule.nearError);
  return vec4u(0u, bitcast<u32>(error), bitcast<u32>(error / max(size, error)), u32(error > near));
}

@compute @workgroup_size(WORKGROUP)
fn compare(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
           @builtin(local_invocation_index) lane: u32) {
  // Each workgroup takes one stretch, which suits a CPU's caches as well as a GPU's.
  let stretch = (output.length / (groups.x * WORKGROUP) + 1u) * WORKGROUP;
  let end = min(output.length, (group.x + 1u) * stretch);
  var mismatches = 0u;
  var invertedFirst = 0u;
  for (var index = group.x * stretch + lane; index < end; index += WORKGROUP) {
    let rule = ruleAt(index);
    if (rule.kind != PADDING && !matches(rule, wordsAt(index) & vec2u(maskOf(rule)))) {
      mismatches++;
      invertedFirst = max(invertedFirst, ~index);
    }
  }
  if (mismatches > 0u) {
    atomicAdd(&summary.mismatches, mismatches);
    atomicMax(&summary.invertedFirst, invertedFirst);
  }
}

@compute @workgroup_size(1)
fn fetchFirst() {
  if (atomicLoad(&summary.mismatches) == 0u) { return; }
  let words = wordsAt(~atomicLoad(&summary.invertedFirst));
  summary.got = words.x;
  summary.want = words.y;
}

// Finds the largest errors, and counts what would let a wrong kernel pass. No passing trial waits for this.
@compute @workgroup_size(WORKGROUP)
fn survey(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  var errors = vec4u();
  var counts = vec4u();
  for (var index = id.x; index < output.length; index += groups.x * WORKGROUP) {
    let rule = ruleAt(index);
    if (rule.kind == PADDING) { continue; }
    let bits = wordsAt(index) & vec2u(maskOf(rule));
    if (!matches(rule, bits)) { errors = max(errors, errorsOf(rule, bits)); }
    counts.w += u32(bits.x == (${MARK * 0x01010101}u & maskOf(rule)));
    let magnitude = select(magnitudesOf(rule, bits).y, bits.y, rule.kind >= UNORM);
    if (rule.kind > SIGNED && magnitude != 0u) {
      counts += vec4u(u32(matches(rule, vec2u(0u, magnitude))), 1u, u32(magnitude == infinityOf(rule)), 0u);
    }
  }
  if (any(errors != vec4u())) {
    atomicMax(&summary.integerError, errors.x);
    atomicMax(&summary.floatError, errors.y);
    atomicMax(&summary.relativeError, errors.z);
    atomicMax(&summary.isFar, errors.w);
  }
  if (any(counts != vec4u())) {
    atomicAdd(&summary.tiny, counts.x);
    atomicAdd(&summary.nonZero, counts.y);
    atomicAdd(&summary.infinite, counts.z);
    atomicAdd(&summary.marked, counts.w);
  }
}
`;

/** For an output whose scalars all have one rule. */
export const COMPARE_WGSL = /* wgsl */ `${COMMON}
fn ruleAt(index: u32) -> Rule { return output.rule; }
`;

/** For an output with a layout. */
export const COMPARE_MEMBERS_WGSL = /* wgsl */ `${COMMON}
// The tree of a 'DataLayout', in steps. A struct's stride is its size, and a scalar has no children.
struct Node { offset: u32, size: u32, stride: u32, firstChild: u32, children: u32, rule: Rule }

@group(0) @binding(4) var<storage, read> nodes: array<Node>;

fn ruleAt(index: u32) -> Rule {
  var node = 0u;
  var at = index;
  while (at < nodes[node].size && nodes[node].children > 0u) {
    at %= nodes[node].stride;
    let last = nodes[node].firstChild + nodes[node].children - 1u;
    node = nodes[node].firstChild;
    while (node < last && nodes[node + 1u].offset <= at) { node++; }
    at -= nodes[node].offset;
  }
  var rule = nodes[node].rule;
  if (at != 0u || nodes[node].children > 0u) { rule.kind = PADDING; }
  return rule;
}
`;
