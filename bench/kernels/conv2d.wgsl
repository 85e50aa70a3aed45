// Direct convolution with bias and ReLU. Tensors are NCHW, and weights are OIHW.
struct ConvParams {
  batch: u32,
  in_channels: u32,
  out_channels: u32,
  height: u32,
  width: u32,
  kernel_size: u32,
  padding: u32,
}

@group(0) @binding(0) var<storage, read> input: array<f32>;
@group(0) @binding(1) var<storage, read> weight: array<f32>;
@group(0) @binding(2) var<storage, read> bias: array<f32>;
@group(0) @binding(3) var<storage, read_write> output: array<f32>;
@group(0) @binding(4) var<uniform> p: ConvParams;

@compute @workgroup_size(8, 8, 1)
fn main(@builtin(global_invocation_id) gid: vec3<u32>) {
  let ox = gid.x;
  let oy = gid.y;
  let oc = gid.z % p.out_channels;
  let n = gid.z / p.out_channels;
  if (ox >= p.width || oy >= p.height || n >= p.batch) {
    return;
  }

  var acc = bias[oc];
  for (var ic = 0u; ic < p.in_channels; ic++) {
    for (var ky = 0u; ky < p.kernel_size; ky++) {
      for (var kx = 0u; kx < p.kernel_size; kx++) {
        let iy = i32(oy + ky) - i32(p.padding);
        let ix = i32(ox + kx) - i32(p.padding);
        if (iy >= 0 && iy < i32(p.height) && ix >= 0 && ix < i32(p.width)) {
          let in_idx = ((n * p.in_channels + ic) * p.height + u32(iy)) * p.width + u32(ix);
          let w_idx = ((oc * p.in_channels + ic) * p.kernel_size + ky) * p.kernel_size + kx;
          acc += input[in_idx] * weight[w_idx];
        }
      }
    }
  }
  output[((n * p.out_channels + oc) * p.height + oy) * p.width + ox] = max(acc, 0.0);
}
