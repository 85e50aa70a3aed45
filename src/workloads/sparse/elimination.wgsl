const ABSENT = 0xffffffffu;

@group(0) @binding(2) var<storage, read> columns: array<u32>;
// Where each row is in `rows`.
@group(0) @binding(3) var<storage, read> slots: array<u32>;

fn findColumn(start: u32, end: u32, column: u32) -> u32 {
  var low = start;
  var high = end;
  while (low < high) {
    let middle = (low + high) / 2u;
    let found = columns[middle];
    if (found == column) { return middle; }
    if (found < column) { low = middle + 1u; } else { high = middle; }
  }
  return ABSENT;
}

// base + sign * left * right
fn addProduct(base: Block, sign: f32, left: Block, right: Block) -> Block {
  var sum = base;
  for (var y = 0u; y < BLOCK_SIZE; y++) {
    for (var k = 0u; k < BLOCK_SIZE; k++) {
      let factor = sign * left[y * BLOCK_SIZE + k];
      for (var x = 0u; x < BLOCK_SIZE; x++) { sum[y * BLOCK_SIZE + x] += factor * right[k * BLOCK_SIZE + x]; }
    }
  }
  return sum;
}

// Swaps line `source` into line `step`, divided by the pivot.
fn raise(block: ptr<function, Block>, source: u32, step: u32, pivot: f32) {
  for (var x = 0u; x < BLOCK_SIZE; x++) {
    let value = (*block)[source * BLOCK_SIZE + x] / pivot;
    (*block)[source * BLOCK_SIZE + x] = (*block)[step * BLOCK_SIZE + x];
    (*block)[step * BLOCK_SIZE + x] = value;
  }
}

// Gauss-Jordan elimination with row pivoting.
fn invert(block: Block) -> Block {
  var work = block;
  var inverse = Block();
  for (var y = 0u; y < BLOCK_SIZE; y++) { inverse[y * BLOCK_SIZE + y] = 1.0; }
  for (var step = 0u; step < BLOCK_SIZE; step++) {
    var best = step;
    for (var y = step + 1u; y < BLOCK_SIZE; y++) {
      if (abs(work[y * BLOCK_SIZE + step]) > abs(work[best * BLOCK_SIZE + step])) { best = y; }
    }
    let pivot = work[best * BLOCK_SIZE + step];
    raise(&work, best, step, pivot);
    raise(&inverse, best, step, pivot);
    for (var y = 0u; y < BLOCK_SIZE; y++) {
      if (y == step) { continue; }
      let factor = work[y * BLOCK_SIZE + step];
      for (var x = 0u; x < BLOCK_SIZE; x++) {
        work[y * BLOCK_SIZE + x] -= factor * work[step * BLOCK_SIZE + x];
        inverse[y * BLOCK_SIZE + x] -= factor * inverse[step * BLOCK_SIZE + x];
      }
    }
  }
  return inverse;
}
