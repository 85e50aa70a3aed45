// Saito and Matsumoto's MTGP32, of exponent 11213. A workgroup runs one stream, and each thread makes one term of a
// batch. Four batches go round the ring once, so that a thread's places in it stay the same from loop to loop.
const TERMS = 351u;
const RING = 4u * threads;
const_assert threads == 256;

struct Block {
  position: u32,
  leftShift: u32,
  rightShift: u32,
  recursion: array<u32, 16>,
  tempering: array<u32, 16>,
  terms: array<u32, TERMS>,
}

@group(0) @binding(2) var<storage, read> seeds: array<Block>;
{{if SAVES_STATES}}
@group(0) @binding(7) var<storage, read_write> nextStates: array<Block>;
{{end}}

var<workgroup> ring: array<u32, RING>;
var<workgroup> recursion: array<u32, 16>;
var<workgroup> tempering: array<u32, 16>;

fn next(oldest: u32, position: u32, shifts: vec2u) -> u32 {
  workgroupBarrier();
  let pair = (ring[oldest % RING] & 0xfff80000u) ^ ring[(oldest + 1u) % RING];
  let mixed = pair ^ (pair << shifts.x) ^ (ring[(oldest + position) % RING] >> shifts.y);
  let helper = ring[(oldest + position - 1u) % RING];
  let folded = helper ^ (helper >> 16u);
  let temper = tempering[(folded ^ (folded >> 8u)) & 15u];
  let term = mixed ^ recursion[mixed & 15u];
  ring[(oldest + TERMS) % RING] = term;
  return term ^ temper;
}

@compute @workgroup_size(threads)
fn generate(
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) grid: vec3u,
) {
  let own = &seeds[group.x];
  ring[lane] = (*own).terms[lane];
  if (lane + threads < TERMS) { ring[lane + threads] = (*own).terms[lane + threads]; }
  if (lane < 16u) {
    recursion[lane] = (*own).recursion[lane];
    tempering[lane] = (*own).tempering[lane];
  }
  let position = (*own).position;
  let shifts = vec2u((*own).leftShift, (*own).rightShift);
  let stride = grid.x * threads;
  let rounds = countBelow(launch.stores, group.x * threads, {{4 / IN_WORDS}}u * stride);
  var index = group.x * threads + lane;
  for (var done = 0u; done < rounds; done++) {
    {{for j in 0..4}}
    let word{{j}} = next(lane + {{j}}u * threads, position, shifts);
    {{end}}
    {{for g in 0..4 / IN_WORDS}}
    if (index < launch.stores) {
      put(index, draw(vec4u({{for j in 0..4}}{{if j < IN_WORDS}}word{{g * IN_WORDS + j}}{{else}}0u{{end}}, {{end}})));
    }
    index += stride;
    {{end}}
  }
  {{if SAVES_STATES}}

  workgroupBarrier();
  let saved = &nextStates[group.x];
  for (var term = lane; term < TERMS; term += threads) { (*saved).terms[term] = ring[term]; }
  if (lane < 16u) {
    (*saved).recursion[lane] = recursion[lane];
    (*saved).tempering[lane] = tempering[lane];
  }
  if (lane == 0u) {
    (*saved).position = position;
    (*saved).leftShift = shifts.x;
    (*saved).rightShift = shifts.y;
  }
  {{end}}
}
