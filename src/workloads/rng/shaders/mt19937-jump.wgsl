// Matsumoto and Nishimura's Mersenne Twister (1998). Streams start 2^1000 steps apart.
const TERMS = 624u;

struct Seeds {
  start: array<u32, TERMS>,
  // Polynomial l leads from stream q to stream q + 2^l.
  polynomials: array<array<u32, TERMS>>,
}

@group(0) @binding(2) var<storage, read> seeds: Seeds;
@group(0) @binding(4) var<storage, read_write> newStates: array<u32>;
@group(0) @binding(6) var<uniform> level: u32;

// A new term is this, of the terms 624 and 623 before it, xor the term 227 before it.
fn twist(first: u32, second: u32) -> u32 {
  return (((first & 0x80000000u) | (second & 0x7fffffffu)) >> 1u) ^ ((second & 1u) * 0x9908b0dfu);
}

@compute @workgroup_size(TERMS / 3u)
fn start(@builtin(global_invocation_id) id: vec3u) {
  newStates[id.x] = seeds.start[id.x];
}

const RING = 1024u;
var<workgroup> ring: array<u32, RING>;

// One workgroup makes one stream. Term j of the new state is the xor of the old stream's terms i + j, over the
// polynomial's exponents i. Each thread sums 21 adjacent terms in registers: an odd number spreads them over the banks.
@compute @workgroup_size(32)
fn jump(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  for (var j = lane; j < TERMS; j += 32u) { ring[j] = newStates[group.x * TERMS + j]; }
  workgroupBarrier();
  {{for j in 0..21}}
  var sum{{j}} = 0u;
  {{end}}
  for (var word = 0u; word < TERMS; word++) {
    let oldest = 32u * word + lane;
    ring[(oldest + TERMS) % RING] = ring[(oldest + 397u) % RING] ^ twist(ring[oldest % RING], ring[(oldest + 1u) % RING]);
    workgroupBarrier();
    let exponents = seeds.polynomials[level][word];
    // The last threads overlap the ones before them, and so keep clear of the terms that are written next.
    let first = 32u * word + min(21u * lane, TERMS - 21u);
    {{for j in 0..52}}
    let term{{j}} = ring[(first + {{j}}u) % RING];
    {{end}}
    {{for bit in 0..32}}
    if ((exponents & {{pow(2, bit)}}u) != 0u) { {{for j in 0..21}}sum{{j}} ^= term{{bit + j}}; {{end}} }
    {{end}}
  }
  let first = (group.x + (1u << level)) * TERMS + min(21u * lane, TERMS - 21u);
  {{for j in 0..21}}
  if (min(21u * lane, TERMS - 21u) + {{j}}u >= 21u * lane) { newStates[first + {{j}}u] = sum{{j}}; }
  {{end}}
}
