// The product one weight at a time, one thread to a row. It shares no code with the kernel.

struct Block {
  scale: f32,
  qs: array<u32, 4>,
}

@group(0) @binding(0) var<storage, read> weights: array<Block>;
@group(0) @binding(1) var<storage, read> x: array<f32>;
@group(0) @binding(2) var<storage, read_write> dst: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= M) {
    return;
  }
  var sum = 0.0;
  for (var col = 0u; col < K; col++) {
    let block = (id.x * K + col) / 32;
    let byte = col % 16;
    let half = col % 32 / 16;
    let nibble = extractBits(weights[block].qs[byte / 4], byte % 4 * 8 + half * 4, 4);
    sum += weights[block].scale * (f32(nibble) - 8) * x[col];
  }
  dst[id.x] = sum;
}
