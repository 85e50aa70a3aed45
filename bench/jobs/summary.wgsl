// A histogram of samples, their range, and a bitmap of the values that occur. Each workgroup
// counts in its own memory first.

const THREADS = 64u;
const BINS = 24u;

@group(0) @binding(0) var<storage, read> samples: array<u32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> lowest: atomic<u32>;
@group(0) @binding(3) var<storage, read_write> highest: atomic<u32>;
@group(0) @binding(4) var<storage, read_write> seen: array<atomic<u32>>;

var<workgroup> own_bins: array<atomic<u32>, BINS>;
var<workgroup> own_highest: atomic<u32>;

@compute @workgroup_size(THREADS)
fn clear(@builtin(local_invocation_index) thread: u32) {
  if (thread < BINS) {
    atomicStore(&bins[thread], 0u);
  }
  if (thread < arrayLength(&seen)) {
    atomicStore(&seen[thread], 0u);
  }
  if (thread == 0u) {
    atomicStore(&lowest, 0xffffffffu);
    atomicStore(&highest, 0u);
  }
}

@compute @workgroup_size(THREADS)
fn count(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  if (id.x < arrayLength(&samples)) {
    let value = samples[id.x];
    atomicAdd(&own_bins[value % BINS], 1u);
    atomicMax(&own_highest, value);
    atomicMin(&lowest, value);
    atomicOr(&seen[value / 32u], 1u << (value % 32u));
  }
  workgroupBarrier();

  if (thread < BINS) {
    atomicAdd(&bins[thread], atomicLoad(&own_bins[thread]));
  }
  if (thread == 0u) {
    atomicMax(&highest, atomicLoad(&own_highest));
  }
}
