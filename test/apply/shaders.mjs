// Each invocation of an original stores its value and a 0. A variant stores the same values, and its MARK.
const OVERRIDES = 'override SCALE = 1u; @id(7) override BIAS = 0u;';

function pair(declarations, value, group = 0) {
  const head = `${declarations}\n${OVERRIDES}\n@group(${group}) @binding(0) var<storage, read_write> out: array<vec2u>;`;
  const main = '@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u)';
  const store = (mark) => `out[i] = vec2(i * SCALE + BIAS + ${value}, ${mark});`;
  return {
    original: `${head}\n${main} { let i = id.x; ${store('0')} }`,
    tuned: `${head}\n@id(9) override MARK = 99u;\n${main} { for (var i = 2 * id.x; i < 2 * id.x + 2; i++) { ${store('MARK')} } }`,
  };
}

export const SHADERS = {
  plain: pair('', '0'),
  twoEntryPoints: pair('@compute @workgroup_size(4) fn other() { out[0] = vec2(); }', '0'),
  immediate: pair('struct Step { unused: u32, add: u32 } var<immediate> step: Step;', 'step.add'),
  // Group 0 is empty, and one variable is unused.
  textures: pair(
    `struct Tail { head: vec4f, items: array<f32> }
    @group(2) @binding(0) var smoothed: texture_2d<f32>;
    @group(2) @binding(1) var exact: texture_2d<f32>;
    @group(2) @binding(2) var counts: texture_2d_array<u32>;
    @group(2) @binding(3) var linear: sampler;
    @group(2) @binding(4) var image: texture_storage_2d<rgba8unorm, write>;
    @group(2) @binding(5) var<storage> tail: Tail;
    @group(2) @binding(6) var shadow: texture_depth_2d;
    @group(2) @binding(7) var nearer: sampler_comparison;
    @group(2) @binding(8) var<uniform> unused: f32;
    fn look(through: texture_2d<f32>, way: sampler) -> f32 { return textureSampleLevel(through, way, vec2(), 0).x; }
    fn zero() -> u32 {
      let floats = look(smoothed, linear) + textureLoad(exact, vec2(0), 0).x + tail.items[0]
        + textureSampleCompareLevel(shadow, nearer, vec2(), 0.5);
      return u32(floats) + textureLoad(counts, vec2(0), 0, 0).x + textureDimensions(image).x - 1;
    }`,
    'zero()',
    1,
  ),
};
