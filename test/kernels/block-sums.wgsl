@group(0) @binding(0) var<storage, read> values: array<i32>;
@group(0) @binding(1) var<storage, read_write> partials: array<i32>;

var<workgroup> shared_sums: array<i32, 64>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) gid: vec3u, @builtin(local_invocation_index) lid: u32,
        @builtin(workgroup_id) wid: vec3u) {
  shared_sums[lid] = values[gid.x];
  for (var s = 32u; s > 0u; s >>= 1u) {
    workgroupBarrier();
    if (lid < s) { shared_sums[lid] += shared_sums[lid + s]; }
  }
  if (lid == 0u) { partials[wid.x] = shared_sums[0]; }
}
