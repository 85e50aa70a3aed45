// Causal self-attention with an online softmax. One thread handles one query of one head.
const HEAD_DIM: u32 = 32;

struct Dims {
  seqLen: u32,
  numHeads: u32,
  scale: f32,
}

@group(0) @binding(0) var<uniform> dims: Dims;
@group(0) @binding(1) var<storage, read> Q: array<f32>;
@group(0) @binding(2) var<storage, read> K: array<f32>;
@group(0) @binding(3) var<storage, read> V: array<f32>;
@group(0) @binding(4) var<storage, read_write> O: array<f32>;

@compute @workgroup_size(64, 1)
fn attention(@builtin(workgroup_id) wid: vec3u, @builtin(local_invocation_id) lid: vec3u) {
  let query = wid.x * 64 + lid.x;
  let head = wid.y;
  if (query >= dims.seqLen || head >= dims.numHeads) { return; }

  let headOffset = head * dims.seqLen * HEAD_DIM;
  let qOffset = headOffset + query * HEAD_DIM;

  var acc: array<f32, HEAD_DIM>;
  var runningMax = -1e30;
  var denominator = 0.0;

  for (var key: u32 = 0; key <= query; key++) {
    let kOffset = headOffset + key * HEAD_DIM;
    var score = 0.0;
    for (var d: u32 = 0; d < HEAD_DIM; d++) {
      score += Q[qOffset + d] * K[kOffset + d];
    }
    score *= dims.scale;

    let newMax = max(runningMax, score);
    let correction = exp(runningMax - newMax);
    let weight = exp(score - newMax);
    denominator = denominator * correction + weight;
    for (var d: u32 = 0; d < HEAD_DIM; d++) {
      acc[d] = acc[d] * correction + weight * V[kOffset + d];
    }
    runningMax = newMax;
  }

  for (var d: u32 = 0; d < HEAD_DIM; d++) {
    O[qOffset + d] = acc[d] / denominator;
  }
}
