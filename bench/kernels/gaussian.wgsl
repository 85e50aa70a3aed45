// One pass of a separable Gaussian blur. `direction` is (1, 0) or (0, 1).
struct BlurParams {
  direction: vec2i,
  width: i32,
  height: i32,
  radius: i32,
  sigma: f32,
}

@group(0) @binding(0) var<uniform> blur: BlurParams;
@group(0) @binding(1) var<storage, read> src: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> dst: array<vec4f>;

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) gid: vec3u) {
  let pixel = vec2i(gid.xy);
  if (pixel.x < blur.width && pixel.y < blur.height) {
    var color = vec4f(0.0);
    var total = 0.0;
    for (var k = -blur.radius; k <= blur.radius; k += 1) {
      let p = pixel + blur.direction * k;
      if (p.x < 0 || p.y < 0 || p.x >= blur.width || p.y >= blur.height) {
        continue;
      }
      let w = exp(-f32(k * k) / (2.0 * blur.sigma * blur.sigma));
      color += src[p.y * blur.width + p.x] * w;
      total += w;
    }
    dst[pixel.y * blur.width + pixel.x] = color / total;
  }
}
