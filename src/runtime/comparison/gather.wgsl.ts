export const GATHER_WGSL = /* wgsl */ `
// Picks the words of an output that a host check wants to see.
@group(0) @binding(0) var<storage, read> output: array<u32>;
@group(0) @binding(1) var<storage, read> indices: array<u32>;
@group(0) @binding(2) var<storage, read_write> picked: array<u32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&indices)) { picked[id.x] = output[indices[id.x]]; }
}
`;
