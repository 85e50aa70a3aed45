export const COMPARE_WGSL = /* wgsl */ `
// Compares an output with what it should hold, so that only a summary is read back.
const INTEGER = 0u;
const F32 = 1u;
const F16 = 2u;
const UNORM = 3u;
const SNORM = 4u;
const WORKGROUP = 256u;

// For UNORM and SNORM, atol is in steps. In a texture's copy, 'rowPadding' unused elements follow each row.
struct Rule {
  kind: u32, length: u32, atol: f32, rtol: f32, nanMayMatch: u32,
  elementBits: u32, rowLength: u32, rowPadding: u32,
}

// The first index is kept inverted, so that a cleared summary means "no mismatch".
struct Summary {
  mismatches: atomic<u32>, invertedFirst: atomic<u32>, got: u32, want: u32,
  tiny: atomic<u32>, nonZero: atomic<u32>, infinite: atomic<u32>,
}

@group(0) @binding(0) var<uniform> rule: Rule;
@group(0) @binding(1) var<storage, read> got: array<u32>;
@group(0) @binding(2) var<storage, read> want: array<u32>;
@group(0) @binding(3) var<storage, read_write> summary: Summary;

fn bitsAt(index: u32) -> vec2u {
  var at = vec2u(index);
  if (rule.rowPadding != 0u) { at.x += index / rule.rowLength * rule.rowPadding; }
  if (rule.elementBits == 32u) { return vec2u(got[at.x], want[at.y]); }
  let word = at >> vec2u(select(2u, 1u, rule.elementBits == 16u));
  let shift = (at * rule.elementBits) & vec2u(31u);
  return (vec2u(got[word.x], want[word.y]) >> shift) & vec2u((1u << rule.elementBits) - 1u);
}

// The two lowest SNORM codes both stand for -1.
fn steps(bits: vec2u) -> vec2f {
  if (rule.kind == UNORM) { return vec2f(bits); }
  let lowest = 1 - (1i << (rule.elementBits - 1u));
  return vec2f(max(extractBits(vec2i(bits), 0u, rule.elementBits), vec2i(lowest)));
}

fn isClose(values: vec2f) -> bool {
  return abs(values.x - values.y) <= rule.atol + rule.rtol * abs(values.y);
}

// NaN and infinity are told by their bits: WGSL lets a compiler assume that floats hold neither.
fn matches(bits: vec2u) -> bool {
  if (rule.kind == INTEGER) { return bits.x == bits.y; }
  if (rule.kind >= UNORM) { return isClose(steps(bits)); }
  let isHalf = rule.kind == F16;
  let infinity = vec2u(select(0x7f800000u, 0x7c00u, isHalf));
  let magnitude = bits & vec2u(select(0x7fffffffu, 0x7fffu, isHalf));
  if (any(magnitude > infinity)) { return rule.nanMayMatch != 0u && all(magnitude > infinity); }
  if (any(magnitude == infinity)) { return bits.x == bits.y; }
  var values = bitcast<vec2f>(bits);
  if (isHalf) { values = unpack2x16float(bits.x | (bits.y << 16u)); }
  return isClose(values);
}

@compute @workgroup_size(WORKGROUP)
fn compare(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u,
           @builtin(local_invocation_index) lane: u32) {
  // Each workgroup takes one stretch, which suits a CPU's caches as well as a GPU's.
  let stretch = (rule.length / (groups.x * WORKGROUP) + 1u) * WORKGROUP;
  let end = min(rule.length, (group.x + 1u) * stretch);
  var mismatches = 0u;
  var invertedFirst = 0u;
  for (var index = group.x * stretch + lane; index < end; index += WORKGROUP) {
    if (!matches(bitsAt(index))) {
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
  let bits = bitsAt(~atomicLoad(&summary.invertedFirst));
  summary.got = bits.x;
  summary.want = bits.y;
}

// Counts the right values that would let a wrong float pass: those within atol of zero, and infinities.
@compute @workgroup_size(WORKGROUP)
fn survey(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  var counts = vec3u();
  for (var index = id.x; index < rule.length && rule.kind != INTEGER; index += groups.x * WORKGROUP) {
    let isHalf = rule.kind == F16;
    let magnitude = bitsAt(index).y & select(0x7fffffffu, 0x7fffu, isHalf);
    let isTiny = magnitude != 0u && matches(vec2u(0u, magnitude));
    counts += vec3u(u32(isTiny), u32(magnitude != 0u), u32(magnitude == select(0x7f800000u, 0x7c00u, isHalf)));
  }
  if (counts.y == 0u) { return; }
  atomicAdd(&summary.tiny, counts.x);
  atomicAdd(&summary.nonZero, counts.y);
  atomicAdd(&summary.infinite, counts.z);
}
`;
