// Overwrites the matrix with L, without its unit diagonal, and U, with its diagonal blocks inverted.
@group(0) @binding(4) var<storage, read_write> values: array<Block>;

fn processRow(row: Row) {
  for (var block = row.start; block < row.diagonal; block++) {
    let above = rows[slots[columns[block]]];
    let multiplier = addProduct(Block(), 1.0, values[block], values[above.diagonal]);
    values[block] = multiplier;

    // Walk the shorter row and search the longer, or one dense row would make the work quadratic.
    let own = vec2u(block + 1u, row.end);
    let other = vec2u(above.diagonal + 1u, above.end);
    let walksOwn = own.y - own.x <= other.y - other.x;
    let walked = select(other, own, walksOwn);
    let searched = select(own, other, walksOwn);
    for (var at = walked.x; at < walked.y; at++) {
      let found = findColumn(searched.x, searched.y, columns[at]);
      if (found == ABSENT) { continue; }
      let updated = select(found, at, walksOwn);
      values[updated] = addProduct(values[updated], -1.0, multiplier, values[select(at, found, walksOwn)]);
    }
  }
  values[row.diagonal] = invert(values[row.diagonal]);
}
