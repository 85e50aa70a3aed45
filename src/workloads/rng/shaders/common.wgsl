// `out` is filled by stores of STORE_WORDS words each. A 64-bit value is a vec2u, the low word first.
struct Launch {
  // Whole or partial stores in `out`.
  stores: u32,
  // Streams whose states are set up.
  streams: u32,
  // The offset: so many steps or counters are skipped, and thread 0 takes stream `turn`.
  skip: vec2u,
  turn: u32,
  // The bits of the last word that belong to an element.
  lastMask: u32,
}

@group(0) @binding(0) var<uniform> launch: Launch;

{{if WHOLE_STORES}}
@group(0) @binding(1) var<storage, read_write> out: array<{{STORE_WORDS == 1 ? 'u32' : STORE_WORDS == 2 ? 'vec2u' : 'vec4u'}}>;

fn put(index: u32, words: vec4u) {
  out[index] = words.{{STORE_WORDS == 1 ? 'x' : STORE_WORDS == 2 ? 'xy' : 'xyzw'}};
}
{{else}}
@group(0) @binding(1) var<storage, read_write> out: array<u32>;

fn put(index: u32, words: vec4u) {
  let last = arrayLength(&out) - 1u;
  let first = index * STORE_WORDS;
  {{for j in 0..STORE_WORDS}}
  if (first + {{j}}u <= last) {
    out[first + {{j}}u] = words[{{j}}] & select(0xffffffffu, launch.lastMask, first + {{j}}u == last);
  }
  {{end}}
}
{{end}}

// How many of first, first + stride, ... lie below end.
fn countBelow(end: u32, first: u32, stride: u32) -> u32 {
  return (max(end, first) - first + stride - 1u) / stride;
}

fn add64(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < b.x));
}

fn wideProduct(a: u32, b: u32) -> vec2u {
  let lower = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
  let upper = (a & 0xffffu) * (b >> 16u) + (lower & 0xffffu);
  return vec2u(a * b, (a >> 16u) * (b >> 16u) + (lower >> 16u) + (upper >> 16u));
}
