// Exclusive prefix sum of any length. `scan_blocks` scans each block and records
// its total; the totals are scanned the same way, level by level, until one
// block holds them; `add_offsets` then adds each level back onto the one below.

const THREADS = 256u;
const ITEMS = 4u;
const BLOCK = THREADS * ITEMS;

@group(0) @binding(0) var<storage, read_write> values: array<u32>;
@group(0) @binding(1) var<storage, read_write> block_sums: array<u32>;

var<workgroup> totals: array<u32, THREADS>;

@compute @workgroup_size(THREADS)
fn scan_blocks(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
  let count = arrayLength(&values);
  let first = group.x * BLOCK + thread * ITEMS;

  var prefixes: array<u32, ITEMS>;
  var total = 0u;
  for (var i = 0u; i < ITEMS; i++) {
    prefixes[i] = total;
    if (first + i < count) {
      total += values[first + i];
    }
  }

  // Hillis-Steele scan of the threads' totals.
  var inclusive = total;
  for (var distance = 1u; distance < THREADS; distance *= 2u) {
    totals[thread] = inclusive;
    workgroupBarrier();
    if (thread >= distance) {
      inclusive += totals[thread - distance];
    }
    workgroupBarrier();
  }

  for (var i = 0u; i < ITEMS; i++) {
    if (first + i < count) {
      values[first + i] = inclusive - total + prefixes[i];
    }
  }
  if (thread == THREADS - 1u) {
    block_sums[group.x] = inclusive;
  }
}

@compute @workgroup_size(THREADS)
fn add_offsets(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
  let offset = block_sums[group.x];
  for (var i = 0u; i < ITEMS; i++) {
    let index = group.x * BLOCK + i * THREADS + thread;
    if (index < arrayLength(&values)) {
      values[index] += offset;
    }
  }
}
