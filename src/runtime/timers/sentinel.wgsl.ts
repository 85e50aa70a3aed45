export const SENTINEL_WGSL = /* wgsl */ `
// A chain of dependent integer operations in one workgroup. It reads no memory and leaves the caches alone, so its
// time follows the core clock and nothing else.
override STEPS: u32;

@group(0) @binding(0) var<storage, read_write> sink: u32;

@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) lane: u32) {
  var value = lane;
  for (var step = 0u; step < STEPS; step++) {
    value = (value ^ (value >> 7u)) * 2654435761u + step;
  }
  // Keeps the compiler from dropping the chain.
  if (value == 1u) { sink = value; }
}
`;
