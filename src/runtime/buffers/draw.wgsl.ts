export const DRAW_WGSL = /* wgsl */ `
// Fills a buffer with the very numbers that data/contents.ts draws. All of it is integer work, because WGSL lets a
// device round floats either way.
const INTEGER = 0u;
const F32 = 1u;
const WORKGROUP = 256u;
const SIGN = 0x80000000u;

// A value is (least + span * draw / 2^32) / 2^fractionBits.
struct Rule { counter: u32, key: u32, kind: u32, length: u32, least: i32, span: u32, fractionBits: u32 }

@group(0) @binding(0) var<uniform> rule: Rule;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;

// As 'Random.next' in util/random.ts.
fn draw(index: u32) -> u32 {
  var mixed = (rule.counter + (index + 1u) * 0x9e3779b9u) ^ rule.key;
  mixed = (mixed ^ (mixed >> 16u)) * 0x85ebca6bu;
  mixed = (mixed ^ (mixed >> 13u)) * 0xc2b2ae35u;
  return mixed ^ (mixed >> 16u);
}

// The value before its last division, in two's complement: the whole part, and 32 bits of fraction.
fn fixedPoint(index: u32) -> vec2u {
  let drawn = draw(index);
  let a = vec2u(drawn >> 16u, drawn & 0xffffu);
  let b = vec2u(rule.span >> 16u, rule.span & 0xffffu);
  let cross = a.x * b.y + ((a.y * b.y) >> 16u);
  let carry = (a.y * b.x + (cross & 0xffffu)) >> 16u;
  return vec2u(bitcast<u32>(rule.least) + a.x * b.x + (cross >> 16u) + carry, drawn * rule.span);
}

fn floatBits(index: u32) -> u32 {
  var value = fixedPoint(index);
  let sign = value.x & SIGN;
  if (sign != 0u) { value = vec2u(~value.x + u32(value.y == 0u), 0u - value.y); }
  var exponent = 127u + 31u - rule.fractionBits;
  if (value.x == 0u) {
    if (value.y == 0u) { return 0u; }
    value = vec2u(value.y, 0u);
    exponent -= 32u;
  }
  let zeros = countLeadingZeros(value.x);
  // The lowest bit stands for all below it, which is enough to tell a tie.
  let top = (value.x << zeros) | ((value.y >> 1u) >> (31u - zeros)) | u32((value.y << zeros) != 0u);
  let roundsUp = (top & 0xffu) + ((top >> 8u) & 1u) > 0x80u;
  return sign | (((exponent - zeros - 1u) << 23u) + (top >> 8u) + u32(roundsUp));
}

// As 'halfBits' in data/half.ts, for values that do not overflow.
fn halfBits(index: u32) -> u32 {
  if (index >= rule.length) { return 0u; }
  let bits = floatBits(index);
  let sign = (bits & SIGN) >> 16u;
  let exponent = (bits >> 23u) & 0xffu;
  if (exponent < 127u - 14u) {
    let halfSteps = ((bits & 0x7fffffu) | 0x800000u) >> min(31u, 125u - exponent);
    return sign | ((halfSteps + 1u) >> 1u);
  }
  let rebiased = (bits & ~SIGN) - ((127u - 15u) << 23u);
  return sign | ((rebiased + 0xfffu + ((rebiased >> 13u) & 1u)) >> 13u);
}

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var word = id.x; word < arrayLength(&words); word += groups.x * WORKGROUP) {
    switch (rule.kind) {
      case INTEGER: { words[word] = fixedPoint(word).x; }
      case F32: { words[word] = floatBits(word); }
      default: { words[word] = halfBits(2u * word) | (halfBits(2u * word + 1u) << 16u); }
    }
  }
}
`;
