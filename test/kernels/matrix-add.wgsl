struct Matrix {
  size: vec2f,
  numbers: array<f32>,
}

@group(0) @binding(0) var<storage, read> first: Matrix;
@group(0) @binding(1) var<storage, read> second: Matrix;
@group(0) @binding(2) var<storage, read_write> result: Matrix;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) cell: vec3u) {
  if (cell.x >= u32(first.size.x) || cell.y >= u32(first.size.y)) { return; }
  result.size = first.size;
  let index = cell.y + cell.x * u32(first.size.y);
  result.numbers[index] = first.numbers[index] + second.numbers[index];
}
