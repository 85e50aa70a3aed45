// Dinv_i = inverse(A_ii - sum over j < i of A_ij Dinv_j A_ji)
@group(0) @binding(4) var<storage, read> values: array<Block>;
@group(0) @binding(5) var<storage, read_write> inverses: array<Block>;

fn processRow(row: Row) {
  var pivot = values[row.diagonal];
  for (var block = row.start; block < row.diagonal; block++) {
    let above = rows[slots[columns[block]]];
    let image = findColumn(above.diagonal + 1u, above.end, row.number);
    if (image == ABSENT) { continue; }
    let multiplier = addProduct(Block(), 1.0, values[block], inverses[above.number]);
    pivot = addProduct(pivot, -1.0, multiplier, values[image]);
  }
  inverses[row.number] = invert(pivot);
}
