// Copies each row from its place in the matrix to its place among the rows of its level.
@group(0) @binding(2) var<storage, read> naturalStart: array<u32>;
@group(0) @binding(3) var<storage, read> natural: array<Block>;
@group(0) @binding(4) var<storage, read_write> values: array<Block>;

fn processRow(row: Row) {
  let first = naturalStart[row.number];
  for (var block = row.start; block < row.end; block++) {
    values[block] = natural[first + block - row.start];
  }
}
