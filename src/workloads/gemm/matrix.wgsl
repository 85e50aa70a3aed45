// Each subgroup keeps FM by FN matrices of f32 sums.
var<workgroup> tiles: array<vec4u, {{SHARED_VECTORS}}>;

alias Left = subgroup_matrix_left<f16, {{SIDE}}, {{SIDE}}>;
alias Right = subgroup_matrix_right<f16, {{SIDE}}, {{SIDE}}>;
alias Sum = subgroup_matrix_result<f32, {{SIDE}}, {{SIDE}}>;

// The sums leave through workgroup memory, where edges, alpha and beta can be dealt with.
fn storeFragment(subgroup: u32, lane: u32, row: u32, col: u32) {
  workgroupBarrier();
  for (var quad = lane; quad < {{SIDE * SIDE / 4}}u; quad += {{LANES}}u) {
    let sum = bitcast<vec4f>(tiles[subgroup * {{SIDE * SIDE / 4}}u + quad]);
    storeResult(row + quad / {{SIDE / 4}}u, col + quad % {{SIDE / 4}}u * 4u, sum);
  }
  workgroupBarrier();
}

@compute @workgroup_size({{THREADS}}){{if FIXES_LANES}} @subgroup_size({{LANES}}){{end}}
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32,
        @builtin(subgroup_id) subgroupId: u32, @builtin(subgroup_invocation_id) lane: u32) {
  let tile = group.y * {{GRID_X}}u + group.x;
  if (tile >= {{TILES_M * TILES_N}}u) { return; }
  let corner = tileCorner(tile);
  // The same value, but a driver then knows that it is uniform, and loads the fragments faster.
  let subgroup = subgroupBroadcastFirst(subgroupId);
  let own = vec2u(subgroup / {{SN}}u % {{SM}}u * {{FM * SIDE}}u, subgroup % {{SN}}u * {{FN * SIDE}}u);
  {{for i in 0..FM}}
  {{for j in 0..FN}}var sum{{i}}_{{j}} = Sum(); {{end}}
  {{end}}

  var nextP = fetchP(thread, corner.x, 0u);
  var nextQ = fetchQ(thread, corner.y, 0u);
  for (var step = 0u; step < {{STEPS}}u; step++) {
    let baseP = step % {{STAGES}}u * {{P_VECTORS + Q_VECTORS}}u;
    let baseQ = baseP + {{P_VECTORS}}u;
    stageP(thread, baseP, nextP);
    stageQ(thread, baseQ, nextQ);
    workgroupBarrier();
    let nextK = min(step + 1u, {{STEPS - 1}}u) * {{BK}}u;
    nextP = fetchP(thread, corner.x, nextK);
    nextQ = fetchQ(thread, corner.y, nextK);
    let ownP = baseP + offsetP(own.x, 0u);
    let ownQ = baseQ + offsetQ(own.y, 0u);
    for (var depth = 0u; depth < {{BK}}u; depth += {{SIDE}}u) {
      {{for j in 0..FN}}
      let q{{j}} = subgroupMatrixLoad<Right, {{Q_ALONG_K ? 'col_major' : 'row_major'}}>(&tiles, ownQ + offsetQ({{j * SIDE}}u, depth), {{Q_ROW + 1}}u);
      {{end}}
      {{for i in 0..FM}}
      let p{{i}} = subgroupMatrixLoad<Left, {{P_ALONG_K ? 'row_major' : 'col_major'}}>(&tiles, ownP + offsetP({{i * SIDE}}u, depth), {{P_ROW + 1}}u);
      {{for j in 0..FN}}
      sum{{i}}_{{j}} = subgroupMatrixMultiplyAccumulate(p{{i}}, q{{j}}, sum{{i}}_{{j}});
      {{end}}
      {{end}}
    }
    {{if STAGES == 1}}
    workgroupBarrier();
    {{end}}
  }

  workgroupBarrier();
  {{for i in 0..FM}}
  {{for j in 0..FN}}
  subgroupMatrixStore<row_major>(&tiles, subgroup * {{SIDE * SIDE / 4}}u, sum{{i}}_{{j}}, {{SIDE / 4}}u);
  storeFragment(subgroup, lane, corner.x + own.x + {{i * SIDE}}u, corner.y + own.y + {{j * SIDE}}u);
  {{end}}
  {{end}}
}
