// Each thread keeps TM by TN sums in registers. The next tiles are fetched while the present ones are multiplied.
@compute @workgroup_size({{THREADS}})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = group.y * {{GRID_X}}u + group.x;
  if (tile >= {{TILES_M * TILES_N}}u) { return; }
  let corner = tileCorner(tile);
  // 32 neighbouring threads cover a patch, not a strip, so they read fewer distinct vectors.
  let tn = thread / 32u % {{WN / LANES_N}}u * {{LANES_N}}u + thread % {{LANES_N}}u;
  let tm = thread / {{32 * WN / LANES_N}}u * {{32 / LANES_N}}u + thread % 32u / {{LANES_N}}u;
  {{for i in 0..TM}}
  {{for j in 0..TN / 4}}var sum{{i}}_{{j}} = vec4f(); {{end}}
  {{end}}

  let firstK = {{if SPLIT > 1}}group.z * {{STEPS * BK}}u{{else}}0u{{end}};
  var nextP = fetchP(thread, corner.x, firstK);
  var nextQ = fetchQ(thread, corner.y, firstK);
  for (var step = 0u; step < {{STEPS}}u; step++) {
    let stage = step % {{STAGES}}u;
    stageP(thread, stage, nextP);
    stageQ(thread, stage, nextQ);
    workgroupBarrier();
    let nextK = firstK + min(step + 1u, {{STEPS - 1}}u) * {{BK}}u;
    nextP = fetchP(thread, corner.x, nextK);
    nextQ = fetchQ(thread, corner.y, nextK);
    {{for d in 0..BK}}
    {
      {{for i in 0..TM / 4}}
      let p{{i}} = tileP[stage][{{d}}][tm + {{i * WM}}u];
      {{end}}
      {{for j in 0..TN / 4}}
      let q{{j}} = tileQ[stage][{{d}}][tn + {{j * WN}}u];
      {{end}}
      {{for i in 0..TM}}
      {{for j in 0..TN / 4}}sum{{i}}_{{j}} += p{{floor(i / 4)}}[{{i % 4}}] * q{{j}}; {{end}}
      {{end}}
    }
    {{end}}
    {{if STAGES == 1}}
    workgroupBarrier();
    {{end}}
  }

  {{for i in 0..TM}}
  {{for j in 0..TN / 4}}
  storeSum(group.z, corner.x + tm * 4u + {{floor(i / 4) * WM * 4 + i % 4}}u, corner.y + tn * 4u + {{j * WN * 4}}u, sum{{i}}_{{j}});
  {{end}}
  {{end}}
}
