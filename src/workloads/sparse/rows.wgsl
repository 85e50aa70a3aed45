const WG = 64u;
const BLOCK_SIZE = 1u;
const AREA = BLOCK_SIZE * BLOCK_SIZE;

// In row order.
alias Block = array<f32, AREA>;

// A block row's number, and the places of its blocks in `values` and `columns`.
struct Row { number: u32, start: u32, diagonal: u32, end: u32 }

// The stretch of `rows` that one launch takes.
struct Level { first: u32, count: u32 }

@group(0) @binding(0) var<uniform> level: Level;
@group(0) @binding(1) var<storage, read> rows: array<Row>;

@compute @workgroup_size(WG)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  // A level too long for x goes on in y.
  let index = id.y * groups.x * WG + id.x;
  if (index < level.count) { processRow(rows[level.first + index]); }
}
