// With few rows or columns there is little to share, and too few tiles to fill a GPU. So threads read straight from
// global memory, DEPTHS of them take turns along k for the same sums, and those are added up at the end.
var<workgroup> parts: array<array<vec4f, {{THREADS}}>, 4>;

@compute @workgroup_size({{THREADS}})
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let tile = group.y * {{GRID_X}}u + group.x;
  if (tile >= {{TILES_M * TILES_N}}u) { return; }
  // Neighbouring threads read neighbouring memory of the larger operand.
  {{if M > N ? P_ALONG_K : Q_ALONG_K}}
  let depth = thread % {{DEPTHS}}u;
  let place = thread / {{DEPTHS}}u;
  const depthStride = 1u;
  {{else}}
  let depth = thread / {{WIDTH}}u;
  let place = thread % {{WIDTH}}u;
  const depthStride = {{WIDTH}}u;
  {{end}}
  let corner = tileCorner(tile) + place * vec2u({{M > N ? TM : 0}}, {{M > N ? 0 : TN}});
  {{for i in 0..TM}}
  {{for j in 0..TN / 4}}var sum{{i}}_{{j}} = vec4f(); {{end}}
  {{end}}

  for (var step = 0u; step < {{STEPS}}u; step++) {
    let k = (group.z * {{STEPS}}u + step) * {{BK}}u + depth * 4u;
    {{for i in 0..TM / 4}}
    let p{{i}} = byDepthP(loadBlockP(corner.x + {{4 * i}}u, k));
    {{end}}
    {{for j in 0..TN / 4}}
    let q{{j}} = byDepthQ(loadBlockQ(corner.y + {{4 * j}}u, k));
    {{end}}
    {{for d in 0..4}}
    {{for i in 0..TM}}
    {{for j in 0..TN / 4}}sum{{i}}_{{j}} += p{{floor(i / 4)}}[{{d}}][{{i % 4}}] * q{{j}}[{{d}}]; {{end}}
    {{end}}
    {{end}}
  }

  // Four rows at a time: the threads at the first four depths each add up one.
  {{for i in 0..TM / 4}}
  {{for j in 0..TN / 4}}
  {{for e in 0..4}}
  parts[{{e}}][thread] = sum{{4 * i + e}}_{{j}};
  {{end}}
  workgroupBarrier();
  if (depth < 4u) {
    var total = vec4f();
    for (var other = 0u; other < {{DEPTHS}}u; other++) { total += parts[depth][thread - depth * depthStride + other * depthStride]; }
    storeSum(group.z, corner.x + {{4 * i}}u + depth, corner.y + {{4 * j}}u, total);
  }
  workgroupBarrier();
  {{end}}
  {{end}}
}
