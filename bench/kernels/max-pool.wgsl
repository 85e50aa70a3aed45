// Max pooling over an NHWC tensor, with one thread for each output element.
struct Uniforms {
  inShape : vec4<i32>,
  outShape : vec4<i32>,
  windowSize : i32,
  stride : i32,
  pad : i32,
  size : i32,
};

@group(0) @binding(0) var<storage, read_write> result : array<f32>;
@group(0) @binding(1) var<storage, read> x : array<f32>;
@group(0) @binding(2) var<uniform> uniforms : Uniforms;

fn outputCoords(index : i32) -> vec4<i32> {
  var rest = index;
  let c = rest % uniforms.outShape.w;
  rest /= uniforms.outShape.w;
  let col = rest % uniforms.outShape.z;
  rest /= uniforms.outShape.z;
  return vec4<i32>(rest / uniforms.outShape.y, rest % uniforms.outShape.y, col, c);
}

fn getX(n : i32, row : i32, col : i32, c : i32) -> f32 {
  let s = uniforms.inShape;
  return x[((n * s.y + row) * s.z + col) * s.w + c];
}

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) globalId : vec3<u32>) {
  let index = i32(globalId.x);
  if (index < uniforms.size) {
    let coords = outputCoords(index);
    let corner = coords.yz * uniforms.stride - uniforms.pad;

    var best = -3.4e38;
    for (var r = max(corner.x, 0); r < corner.x + uniforms.windowSize; r = r + 1) {
      if (r >= uniforms.inShape.y) { break; }
      for (var c = max(corner.y, 0); c < corner.y + uniforms.windowSize; c = c + 1) {
        if (c >= uniforms.inShape.z) { break; }
        best = max(best, getX(coords.x, r, c, coords.w));
      }
    }
    result[index] = best;
  }
}
