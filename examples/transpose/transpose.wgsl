// Transposes a row-major matrix through a tile in workgroup memory, so that
// both the reads and the writes are coalesced.

const TILE_DIM: u32 = 32;
const BLOCK_ROWS: u32 = 8;
const PADDING: u32 = 1; // keeps a tile's columns out of a single memory bank

struct Shape {
  rows: u32,
  cols: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read> src: array<f32>;
@group(0) @binding(2) var<storage, read_write> dst: array<f32>;

var<workgroup> tile: array<array<f32, TILE_DIM + PADDING>, TILE_DIM>;

@compute @workgroup_size(TILE_DIM, BLOCK_ROWS)
fn main(@builtin(local_invocation_id) local: vec3u, @builtin(workgroup_id) group: vec3u) {
  let corner = group.xy * TILE_DIM;

  for (var y = local.y; y < TILE_DIM; y += BLOCK_ROWS) {
    let row = corner.y + y;
    let col = corner.x + local.x;
    if (row < shape.rows && col < shape.cols) {
      tile[y][local.x] = src[row * shape.cols + col];
    }
  }
  workgroupBarrier();

  for (var y = local.y; y < TILE_DIM; y += BLOCK_ROWS) {
    let row = corner.y + local.x;
    let col = corner.x + y;
    if (row < shape.rows && col < shape.cols) {
      dst[col * shape.rows + row] = tile[local.x][y];
    }
  }
}
