// The same filter from plain loads, with no sampler.

struct Settings {
  sigma_space: f32,
  sigma_color: f32,
}

@group(0) @binding(0) var noisy: texture_2d<f32>;
@group(0) @binding(1) var denoised: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(2) var<uniform> settings: Settings;

fn gaussian(x: f32, sigma: f32) -> f32 {
  return exp(-x * x / (2 * sigma * sigma));
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pixel = vec2i(id.xy);
  let last = vec2i(textureDimensions(noisy)) - 1;
  if (any(pixel > last)) {
    return;
  }
  let center = textureLoad(noisy, pixel, 0);

  var sum = vec4f();
  for (var tap = 0; tap < 25; tap++) {
    let offset = vec2i(tap % 5, tap / 5) - 2;
    let color = textureLoad(noisy, clamp(pixel + offset, vec2i(), last), 0).rgb;
    let nearness = gaussian(length(vec2f(offset)), settings.sigma_space);
    let likeness = gaussian(distance(color, center.rgb), settings.sigma_color);
    sum += vec4f(color, 1) * nearness * likeness;
  }
  textureStore(denoised, pixel, vec4f(sum.rgb / sum.a, center.a));
}
