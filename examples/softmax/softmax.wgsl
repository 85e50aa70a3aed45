// Softmax of each row of scaled attention scores. The maximum and the sum are
// found together in one pass ("online softmax"), so a row is read only twice.

override threads_per_row: u32 = 256; // a power of two
override rows_per_group: u32 = 1;

struct Params {
  rows: u32,
  cols: u32,
  scale: f32,
}

// The sum of exp(x - peak) over some of a row's elements.
struct Partial {
  peak: f32,
  sum: f32,
}

@group(0) @binding(0) var<storage, read> scores: array<f32>;
@group(0) @binding(1) var<storage, read_write> probabilities: array<f32>;
@group(0) @binding(2) var<uniform> params: Params;

var<workgroup> partials: array<Partial, threads_per_row * rows_per_group>;

fn merge(a: Partial, b: Partial) -> Partial {
  let peak = max(a.peak, b.peak);
  return Partial(peak, a.sum * exp(a.peak - peak) + b.sum * exp(b.peak - peak));
}

@compute @workgroup_size(threads_per_row, rows_per_group)
fn softmax(
  @builtin(local_invocation_id) local: vec3u,
  @builtin(local_invocation_index) slot: u32,
  @builtin(workgroup_id) group: vec3u,
) {
  let row = group.x * rows_per_group + local.y;
  let start = row * params.cols;
  // Threads past the last row have nothing to do, but must reach the barriers.
  let cols = select(0u, params.cols, row < params.rows);

  var mine = Partial(-1e30, 0.0);
  for (var col = local.x; col < cols; col += threads_per_row) {
    mine = merge(mine, Partial(scores[start + col] * params.scale, 1.0));
  }
  partials[slot] = mine;
  workgroupBarrier();

  for (var stride = threads_per_row / 2; stride > 0; stride /= 2) {
    if (local.x < stride) {
      partials[slot] = merge(partials[slot], partials[slot + stride]);
    }
    workgroupBarrier();
  }

  let whole = partials[local.y * threads_per_row];
  for (var col = local.x; col < cols; col += threads_per_row) {
    probabilities[start + col] = exp(scores[start + col] * params.scale - whole.peak) / whole.sum;
  }
}
