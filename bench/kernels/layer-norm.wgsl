// Layer normalization, with one workgroup for each row.
const BLOCK = 256u;

struct Meta {
  rows: u32,
  cols: u32,
  eps: f32,
}

@group(0) @binding(0) var<storage, read> x: array<f32>;
@group(0) @binding(1) var<storage, read> gamma: array<f32>;
@group(0) @binding(2) var<storage, read> beta: array<f32>;
@group(0) @binding(3) var<storage, read_write> y: array<f32>;
@group(0) @binding(4) var<uniform> info: Meta;

var<workgroup> partial: array<f32, BLOCK>;

fn block_sum(tid: u32, value: f32) -> f32 {
  partial[tid] = value;
  workgroupBarrier();
  for (var stride = BLOCK / 2u; stride > 0u; stride >>= 1u) {
    if (tid < stride) {
      partial[tid] += partial[tid + stride];
    }
    workgroupBarrier();
  }
  let total = partial[0];
  workgroupBarrier();
  return total;
}

@compute @workgroup_size(BLOCK)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  if (group.x >= info.rows) {
    return;
  }
  let tid = local.x;
  let offset = group.x * info.cols;

  var sum = 0.0;
  for (var i = tid; i < info.cols; i += BLOCK) {
    sum += x[offset + i];
  }
  let mean = block_sum(tid, sum) / f32(info.cols);

  var squares = 0.0;
  for (var i = tid; i < info.cols; i += BLOCK) {
    let diff = x[offset + i] - mean;
    squares += diff * diff;
  }
  let inv_std = inverseSqrt(block_sum(tid, squares) / f32(info.cols) + info.eps);

  for (var i = tid; i < info.cols; i += BLOCK) {
    y[offset + i] = (x[offset + i] - mean) * inv_std * gamma[i] + beta[i];
  }
}
