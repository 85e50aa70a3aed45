// Stable least-significant-digit radix sort of 32-bit keys.
//
// An earlier culling pass leaves the number of keys on the GPU, so `prepare`
// writes the arguments with which `histogram` and `scatter` are dispatched.
// Then, for each digit: histogram, scan, scatter, and swap the key buffers.

const WG_SIZE = 128u;
const KEYS_PER_THREAD = 8u;
const RADIX_BITS = 4u;

const RADIX = 1u << RADIX_BITS;
const TILE = WG_SIZE * KEYS_PER_THREAD;

struct Pass {
  shift: u32,
}

@group(0) @binding(0) var<storage, read> key_count: u32;
@group(0) @binding(1) var<storage, read_write> tile_counts: array<u32>; // [digit][tile]
@group(0) @binding(2) var<storage, read_write> digit_totals: array<u32, RADIX>;
@group(0) @binding(3) var<storage, read_write> dispatch_args: array<u32, 3>;

@group(1) @binding(0) var<uniform> current: Pass;
@group(1) @binding(1) var<storage, read> keys_in: array<u32>;
@group(1) @binding(2) var<storage, read_write> keys_out: array<u32>;

fn tile_count() -> u32 {
  return (key_count + TILE - 1u) / TILE;
}

fn digit_of(key: u32) -> u32 {
  return (key >> current.shift) & (RADIX - 1u);
}

var<workgroup> scan_scratch: array<u32, WG_SIZE>;

// The sum of `value` over all lower threads of the workgroup.
fn exclusive_sum(thread: u32, value: u32) -> u32 {
  var sum = value;
  for (var distance = 1u; distance < WG_SIZE; distance *= 2u) {
    scan_scratch[thread] = sum;
    workgroupBarrier();
    if (thread >= distance) {
      sum += scan_scratch[thread - distance];
    }
    workgroupBarrier();
  }
  return sum - value;
}

@compute @workgroup_size(1)
fn prepare() {
  dispatch_args = array(tile_count(), 1u, 1u);
}

var<workgroup> bins: array<atomic<u32>, RADIX>;

// One workgroup per tile.
@compute @workgroup_size(WG_SIZE)
fn histogram(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
  for (var i = 0u; i < KEYS_PER_THREAD; i++) {
    let index = group.x * TILE + i * WG_SIZE + thread;
    if (index < key_count) {
      atomicAdd(&bins[digit_of(keys_in[index])], 1u);
    }
  }
  workgroupBarrier();

  for (var digit = thread; digit < RADIX; digit += WG_SIZE) {
    tile_counts[digit * tile_count() + group.x] = atomicLoad(&bins[digit]);
  }
}

// One workgroup per digit: turns its counts into offsets among the keys with that digit.
@compute @workgroup_size(WG_SIZE)
fn scan(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
  let tiles = tile_count();
  let row = group.x * tiles;
  let share = (tiles + WG_SIZE - 1u) / WG_SIZE;
  let first = thread * share;
  let end = min(first + share, tiles);

  var total = 0u;
  for (var tile = first; tile < end; tile++) {
    total += tile_counts[row + tile];
  }

  var offset = exclusive_sum(thread, total);
  for (var tile = first; tile < end; tile++) {
    let count = tile_counts[row + tile];
    tile_counts[row + tile] = offset;
    offset += count;
  }
  if (thread == WG_SIZE - 1u) {
    digit_totals[group.x] = offset;
  }
}

var<workgroup> ranks: array<u32, RADIX * WG_SIZE>; // [digit][thread]
var<workgroup> digit_bases: array<u32, RADIX>;

// One workgroup per tile. Each thread takes consecutive keys, which keeps the sort stable.
@compute @workgroup_size(WG_SIZE)
fn scatter(@builtin(local_invocation_index) thread: u32, @builtin(workgroup_id) group: vec3u) {
  let first = group.x * TILE + thread * KEYS_PER_THREAD;

  var keys: array<u32, KEYS_PER_THREAD>;
  for (var i = 0u; i < KEYS_PER_THREAD; i++) {
    if (first + i < key_count) {
      keys[i] = keys_in[first + i];
      ranks[digit_of(keys[i]) * WG_SIZE + thread] += 1u;
    }
  }
  workgroupBarrier();

  // Scan the whole table, RADIX entries per thread, to rank the keys within the tile.
  var total = 0u;
  for (var i = 0u; i < RADIX; i++) {
    total += ranks[thread * RADIX + i];
  }
  var rank = exclusive_sum(thread, total);
  for (var i = 0u; i < RADIX; i++) {
    let count = ranks[thread * RADIX + i];
    ranks[thread * RADIX + i] = rank;
    rank += count;
  }
  workgroupBarrier();

  for (var digit = thread; digit < RADIX; digit += WG_SIZE) {
    var base = tile_counts[digit * tile_count() + group.x];
    for (var lower = 0u; lower < digit; lower++) {
      base += digit_totals[lower];
    }
    digit_bases[digit] = base - ranks[digit * WG_SIZE];
  }
  workgroupBarrier();

  for (var i = 0u; i < KEYS_PER_THREAD; i++) {
    if (first + i < key_count) {
      let digit = digit_of(keys[i]);
      let slot = digit * WG_SIZE + thread;
      keys_out[digit_bases[digit] + ranks[slot]] = keys[i];
      ranks[slot] += 1u;
    }
  }
}
