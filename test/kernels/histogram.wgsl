const NUM_BINS = 256u;

@group(0) @binding(0) var<storage, read> samples: array<u32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>, NUM_BINS>;

@compute @workgroup_size(256)
fn count(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&samples)) { atomicAdd(&bins[samples[id.x] % NUM_BINS], 1u); }
}
