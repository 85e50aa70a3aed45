// Edge-preserving denoise: a 5x5 bilateral filter.

const RADIUS = 2;

struct Settings {
  sigma_space: f32,
  sigma_color: f32,
}

@group(0) @binding(0) var noisy: texture_2d<f32>;
@group(0) @binding(1) var clamp_sampler: sampler;
@group(0) @binding(2) var denoised: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(0) var<uniform> settings: Settings;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(denoised);
  if (any(id.xy >= size)) {
    return;
  }

  let texel = 1.0 / vec2f(size);
  let uv = (vec2f(id.xy) + 0.5) * texel;
  let center = textureSampleLevel(noisy, clamp_sampler, uv, 0.0);
  let space_falloff = -0.5 / (settings.sigma_space * settings.sigma_space);
  let color_falloff = -0.5 / (settings.sigma_color * settings.sigma_color);

  var color_sum = vec3f(0.0);
  var weight_sum = 0.0;
  for (var dy = -RADIUS; dy <= RADIUS; dy++) {
    for (var dx = -RADIUS; dx <= RADIUS; dx++) {
      let offset = vec2f(f32(dx), f32(dy));
      let color = textureSampleLevel(noisy, clamp_sampler, uv + offset * texel, 0.0).rgb;
      let difference = color - center.rgb;
      let weight = exp(dot(offset, offset) * space_falloff + dot(difference, difference) * color_falloff);
      color_sum += color * weight;
      weight_sum += weight;
    }
  }

  textureStore(denoised, id.xy, vec4f(color_sum / weight_sum, center.a));
}
