#include "common/row-params.wgsl"

#ifndef WG_SIZE
#define WG_SIZE 64u
#endif

@group(0) @binding(0) var<storage, read_write> src: array<f32>;
#ifdef INPLACE
#define dst src
#else
@group(0) @binding(1) var<storage, read_write> dst: array<f32>;
#endif
@group(0) @binding(2) var<uniform> params: Params;

var<workgroup> sums: array<f32, WG_SIZE>;

@compute @workgroup_size(WG_SIZE)
fn main(@builtin(workgroup_id) wid: vec3u, @builtin(local_invocation_id) lid: vec3u) {
  let row = wid.x;
  let start = params.offset_src + row * params.stride_src;
  var sum = 0.0;
  for (var c = lid.x; c < params.n_cols; c += WG_SIZE) { sum += src[start + c] * src[start + c]; }
  sums[lid.x] = sum;
  for (var half = WG_SIZE / 2; half > 0; half /= 2) {
    workgroupBarrier();
    if (lid.x < half) { sums[lid.x] += sums[lid.x + half]; }
  }
  workgroupBarrier();
  let scale = inverseSqrt(sums[0] / f32(params.n_cols) + params.eps);
  for (var c = lid.x; c < params.n_cols; c += WG_SIZE) { dst[start + c] = scale * src[start + c]; }
}
