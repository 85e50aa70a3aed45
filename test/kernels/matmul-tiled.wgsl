const TILE_SIZE: u32 = 16u;

struct Dimensions { M: u32, N: u32, K: u32 }

@group(0) @binding(0) var<storage, read> A: array<f32>;
@group(0) @binding(1) var<storage, read> B: array<f32>;
@group(0) @binding(2) var<storage, read_write> C: array<f32>;
@group(0) @binding(3) var<uniform> dims: Dimensions;

var<workgroup> tileA: array<array<f32, TILE_SIZE>, TILE_SIZE>;
var<workgroup> tileB: array<array<f32, TILE_SIZE>, TILE_SIZE>;

@compute @workgroup_size(TILE_SIZE, TILE_SIZE)
fn main(@builtin(global_invocation_id) gid: vec3u, @builtin(local_invocation_id) lid: vec3u) {
  let row = gid.y;
  let col = gid.x;
  var sum = 0.0;
  for (var t = 0u; t < dims.K; t += TILE_SIZE) {
    tileA[lid.y][lid.x] = select(0.0, A[row * dims.K + t + lid.x], t + lid.x < dims.K);
    tileB[lid.y][lid.x] = select(0.0, B[(t + lid.y) * dims.N + col], t + lid.y < dims.K);
    workgroupBarrier();
    for (var k = 0u; k < TILE_SIZE; k++) { sum += tileA[lid.y][k] * tileB[k][lid.x]; }
    workgroupBarrier();
  }
  if (row < dims.M && col < dims.N) { C[row * dims.N + col] = sum; }
}
