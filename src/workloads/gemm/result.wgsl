// C = alpha * op(A) * op(B) + beta * C, seen as M rows of N contiguous elements: P gives the rows and Q the columns.
// Where C's columns are contiguous, P is B and Q is A.
@group(0) @binding(2) var<storage, read_write> c: array<{{C_VEC ? 'vec4<T>' : 'T'}}>;
{{if SPLIT > 1}}
@group(0) @binding(3) var<storage, read_write> partial: array<vec4f>;
{{end}}

// Four elements of a row, from a column that is a multiple of four.
fn storeResult(row: u32, col: u32, sum: vec4f) {
  if (row >= {{M}}u || col >= {{N}}u) { return; }
  let scaled = f32({{alpha}}) * sum;
  {{if C_VEC}}
  let at = row * {{ldc / 4}}u + col / 4u;
  {{if beta == 0}}
  c[at] = vec4<T>(scaled);
  {{else}}
  c[at] = vec4<T>(scaled + f32({{beta}}) * vec4f(c[at]));
  {{end}}
  {{else}}
  let at = row * {{ldc}}u + col;
  {{for e in 0..4}}
  if (col + {{e}}u < {{N}}u) { c[at + {{e}}u] = T(scaled[{{e}}]{{if beta != 0}} + f32({{beta}}) * f32(c[at + {{e}}u]){{end}}); }
  {{end}}
  {{end}}
}

fn storeSum(slice: u32, row: u32, col: u32, sum: vec4f) {
  {{if SPLIT > 1}}
  if (row < {{M}}u && col < {{N}}u) { partial[slice * {{QUADS}}u + row * {{ceil(N / 4)}}u + col / 4u] = sum; }
  {{else}}
  storeResult(row, col, sum);
  {{end}}
}

// Tiles go down GROUP rows before they move right, so those that run together share more of P and Q in the cache.
fn tileCorner(tile: u32) -> vec2u {
  let firstRow = tile / {{GROUP * TILES_N}}u * {{GROUP}}u;
  let rows = min({{GROUP}}u, {{TILES_M}}u - firstRow);
  let within = tile % {{GROUP * TILES_N}}u;
  return vec2u((firstRow + within % rows) * {{BM}}u, within / rows * {{BN}}u);
}

{{if SPLIT > 1}}
@compute @workgroup_size(64)
fn reduce(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= {{QUADS}}u) { return; }
  var sum = vec4f();
  for (var slice = 0u; slice < {{SPLIT}}u; slice += {{min(SPLIT, 8)}}u) {
    {{for s in 0..min(SPLIT, 8)}}
    sum += partial[(slice + {{s}}u) * {{QUADS}}u + id.x];
    {{end}}
  }
  storeResult(id.x / {{ceil(N / 4)}}u, id.x % {{ceil(N / 4)}}u * 4u, sum);
}
{{end}}
