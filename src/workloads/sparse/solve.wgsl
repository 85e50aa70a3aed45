// Substitution through one triangle.
const LOWER = true;

alias Vector = array<f32, BLOCK_SIZE>;

@group(0) @binding(2) var<storage, read> columns: array<u32>;
@group(0) @binding(3) var<storage, read> values: array<Block>;
@group(0) @binding(4) var<storage, read> rhs: array<Vector>;
@group(0) @binding(5) var<storage, read_write> solution: array<Vector>;
{{if KIND == 'dilu'}}
@group(0) @binding(6) var<storage, read> inverses: array<Block>;
{{end}}

// base + sign * block * vector
fn addProduct(base: Vector, sign: f32, block: Block, vector: Vector) -> Vector {
  var sum = base;
  for (var y = 0u; y < BLOCK_SIZE; y++) {
    for (var x = 0u; x < BLOCK_SIZE; x++) { sum[y] += sign * block[y * BLOCK_SIZE + x] * vector[x]; }
  }
  return sum;
}

fn subtractSolved(base: Vector, row: Row) -> Vector {
  var rest = base;
  let end = select(row.end, row.diagonal, LOWER);
  for (var block = select(row.diagonal + 1u, row.start, LOWER); block < end; block++) {
    rest = addProduct(rest, -1.0, values[block], solution[columns[block]]);
  }
  return rest;
}

fn processRow(row: Row) {
  let given = rhs[row.number];
{{if KIND == 'dilu' && LOWER}}
  solution[row.number] = addProduct(Vector(), 1.0, inverses[row.number], subtractSolved(given, row));
{{else if KIND == 'dilu'}}
  solution[row.number] = addProduct(given, 1.0, inverses[row.number], subtractSolved(Vector(), row));
{{else if LOWER}}
  solution[row.number] = subtractSolved(given, row);
{{else}}
  solution[row.number] = addProduct(Vector(), 1.0, values[row.diagonal], subtractSolved(given, row));
{{end}}
}
