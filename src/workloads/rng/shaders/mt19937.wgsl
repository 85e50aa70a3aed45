// Eight lanes share a stream, and keep its state in registers. Lane l has the terms from runs[s] + 7 * l on, as
// x<s>_0 to x<s>_6, for each of eleven runs s. Every lane has all eight terms between the runs, as single<k>.
// A term's partner 397 terms on, or 227 back, is then in the same lane. Only the ends of runs pass between lanes.
@group(0) @binding(5) var<storage, read> states: array<u32>;
{{if SAVES_STATES}}
@group(0) @binding(7) var<storage, read_write> nextStates: array<u32>;
{{end}}

// Six rows of eight words for each stream, and a seventh that spreads the streams over the banks.
var<workgroup> rows: array<u32, 7 * threads>;

fn tempered(term: u32) -> u32 {
  var word = term ^ (term >> 11u);
  word ^= (word << 7u) & 0x9d2c5680u;
  word ^= (word << 15u) & 0xefc60000u;
  return word ^ (word >> 18u);
}

@compute @workgroup_size(threads)
fn generate(
  @builtin(local_invocation_index) local: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) grid: vec3u,
) {
  let lane = local % 8u;
  let base = local / 8u * 56u;
  let own = base + lane;
  let stride = grid.x * threads;
  let rounds = countBelow(launch.stores, group.x * threads, {{floor(78 / IN_WORDS)}}u * stride);
  var index = group.x * threads + local;

  let first = min(index / 8u, launch.streams - 1u) * TERMS;
  {{for k in 0..8}}
  var single{{k}} = states[first + {{singles[k]}}u];
  {{end}}
  {{for s in 0..11}}
  {{for j in 0..7}}var x{{s}}_{{j}} = states[first + 7u * lane + {{runs[s] + j}}u]; {{end}}
  {{end}}

  for (var done = 0u; done < rounds; done++) {
    // Runs 0 to 5, and then runs 6 to 10, show their first terms to the other lanes.
    {{for half in 0..2}}
    workgroupBarrier();
    {{for s in 6 * half..6 + 5 * half}}
    rows[own + {{s % 6 * 8}}u] = x{{s}}_0;
    {{end}}
    {{if half == 1}}
    rows[own + 40u] = x0_6;
    {{end}}
    workgroupBarrier();
    {{for s in 6 * half..6 + 5 * half}}
    var after{{s}} = rows[own + {{s % 6 * 8 + 1}}u];
    {{for k in 0..8}}
    {{if singles[k] + 1 == runs[s]}}
    let twist{{k}} = twist(single{{k}}, rows[base + {{s % 6 * 8}}u]);
    {{else if singles[k] == runs[s] + 56}}
    after{{s}} = select(after{{s}}, single{{k}}, lane == 7u);
    {{end}}
    {{end}}
    {{end}}
    {{if half == 1}}
    single0 = single5 ^ twist0;
    single1 = single6 ^ twist1;
    single2 = single7 ^ twist2;
    single3 = rows[base + 47u] ^ twist3;
    {{for k in 4..8}}
    single{{k}} = single{{k - 3}} ^ twist{{k}};
    {{end}}
    after10 = select(after10, single0, lane == 7u);
    // Run 4 lies 227 terms after term 0, which is one before run 0.
    let before0 = select(rows[own + 39u], single0, lane == 0u);
    {{end}}
    {{for s in 4 * half..4 + 7 * half}}
    {{for j in 0..7}}
    x{{s}}_{{j}} = twist(x{{s}}_{{j}}, {{if j < 6}}x{{s}}_{{j + 1}}{{else}}after{{s}}{{end}})
      ^ {{if s != 4}}x{{(s + 7) % 11}}_{{j}}{{else if j > 0}}x0_{{j - 1}}{{else}}before0{{end}};
    {{end}}
    {{end}}
    {{end}}

    var single = single0;
    {{for k in 1..8}}
    single = select(single, single{{k}}, lane == {{k}}u);
    {{end}}
    {{if IS_CHEAP}}
    {{for k in 0..78}}
    if (index < launch.stores) { put(index, draw(vec4u(tempered({{if k == 0}}single{{else}}x{{floor((k - 1) / 7)}}_{{(k - 1) % 7}}{{end}})))); }
    index += stride;
    {{end}}
    {{else}}
    // Dozens of copies of a long draw() would take longer to compile than to run.
    var terms = array(single, {{for s in 0..11}}{{for j in 0..7}}x{{s}}_{{j}}, {{end}}{{end}});
    for (var g = 0u; g < {{floor(78 / IN_WORDS)}}u; g++) {
      if (index >= launch.stores) { break; }
      put(index, draw(vec4u({{for j in 0..4}}{{if j < IN_WORDS}}tempered(terms[g * IN_WORDS + {{j}}u]){{else}}0u{{end}}, {{end}})));
      index += stride;
    }
    {{end}}
  }
  {{if SAVES_STATES}}

  if ((group.x * threads + local) / 8u >= launch.streams) { return; }
  {{for k in 0..8}}
  if (lane == {{k}}u) { nextStates[first + {{singles[k]}}u] = single{{k}}; }
  {{end}}
  {{for s in 0..11}}
  {{for j in 0..7}}nextStates[first + 7u * lane + {{runs[s] + j}}u] = x{{s}}_{{j}}; {{end}}
  {{end}}
  {{end}}
}
