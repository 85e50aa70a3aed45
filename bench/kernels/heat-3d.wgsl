// One explicit step of the heat equation on a 3D grid, with fixed values on the boundary.
struct Params {
  dims: vec3<u32>,
  alpha: f32,
};

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> current: array<f32>;
@group(0) @binding(2) var<storage, read_write> next: array<f32>;

fn idx(x: u32, y: u32, z: u32) -> u32 {
  return x + params.dims.x * (y + params.dims.y * z);
}

@compute @workgroup_size(4, 4, 4)
fn main(@builtin(global_invocation_id) gid: vec3<u32>) {
  if (any(gid >= params.dims)) {
    return;
  }
  let x = gid.x;
  let y = gid.y;
  let z = gid.z;
  let center = current[idx(x, y, z)];

  if (any(gid == vec3<u32>(0u)) || any(gid == params.dims - 1u)) {
    next[idx(x, y, z)] = center;
    return;
  }

  let laplacian = current[idx(x - 1u, y, z)] + current[idx(x + 1u, y, z)]
                + current[idx(x, y - 1u, z)] + current[idx(x, y + 1u, z)]
                + current[idx(x, y, z - 1u)] + current[idx(x, y, z + 1u)]
                - 6.0 * center;
  next[idx(x, y, z)] = center + params.alpha * laplacian;
}
