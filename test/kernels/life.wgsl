override blockSize = 8;

@binding(0) @group(0) var<storage, read> size: vec2u;
@binding(1) @group(0) var<storage, read> current: array<u32>;
@binding(2) @group(0) var<storage, read_write> next: array<u32>;

fn cell(x: u32, y: u32) -> u32 { return current[(y % size.y) * size.x + x % size.x] & 1; }

@compute @workgroup_size(blockSize, blockSize)
fn main(@builtin(global_invocation_id) grid: vec3u) {
  let x = grid.x;
  let y = grid.y;
  let n = cell(x - 1, y) + cell(x + 1, y) + cell(x, y - 1) + cell(x, y + 1);
  next[y * size.x + x] = u32(n == 3 || (n == 2 && cell(x, y) == 1));
}
