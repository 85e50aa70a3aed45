// Softmax by its definition, one thread to a row.

@group(0) @binding(0) var<storage, read> scores: array<f32>;
@group(0) @binding(1) var<storage, read_write> probabilities: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= ROWS) {
    return;
  }
  let start = id.x * COLS;

  var sum = 0.0;
  for (var i = start; i < start + COLS; i++) {
    sum += exp(scores[i] * SCALE);
  }
  for (var i = start; i < start + COLS; i++) {
    probabilities[i] = exp(scores[i] * SCALE) / sum;
  }
}
