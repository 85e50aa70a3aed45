export const EVICT_WGSL = /* wgsl */ `
// Reads a buffer larger than any cache, which pushes the job's data out and leaves nothing to be written back.
@group(0) @binding(0) var<storage, read> ballast: array<vec4u>;
@group(0) @binding(1) var<storage, read_write> sink: u32;

const WORKGROUP = 256u;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  var seen = vec4u();
  for (var i = id.x; i < arrayLength(&ballast); i += groups.x * WORKGROUP) { seen |= ballast[i]; }
  if (any(seen != vec4u())) { sink = 1u; }
}
`;
