// Luminance histogram of packed RGBA pixels. Each workgroup counts by itself, then adds its bins to the total.
const NUM_BINS = 256u;

@group(0) @binding(0) var<storage, read> pixels: array<u32>;
@group(0) @binding(1) var<storage, read_write> histogram: array<atomic<u32>, NUM_BINS>;
@group(0) @binding(2) var<uniform> size: vec2u;

var<workgroup> bins: array<atomic<u32>, NUM_BINS>;

fn luminance(rgba: u32) -> u32 {
  let r = rgba & 0xffu;
  let g = (rgba >> 8u) & 0xffu;
  let b = (rgba >> 16u) & 0xffu;
  return (54u * r + 183u * g + 19u * b) >> 8u;
}

@compute @workgroup_size(16, 16)
fn main(
  @builtin(global_invocation_id) gid: vec3u,
  @builtin(local_invocation_index) lid: u32,
) {
  atomicStore(&bins[lid], 0u);
  workgroupBarrier();

  if (all(gid.xy < size)) {
    atomicAdd(&bins[luminance(pixels[gid.y * size.x + gid.x])], 1u);
  }
  workgroupBarrier();

  let count = atomicLoad(&bins[lid]);
  if (count > 0u) {
    atomicAdd(&histogram[lid], count);
  }
}
