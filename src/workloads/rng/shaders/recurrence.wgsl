// Each thread runs one stream. next() steps its state and gives an output; leap(e) moves it 2^e steps on.
struct Seeds {
  start: array<u32, STATE_WORDS>,
  // The step's matrix to the powers 1, 2, 4, ...
  powers: array<Matrix>,
}

@group(0) @binding(2) var<storage, read> seeds: Seeds;
@group(0) @binding(4) var<storage, read_write> newStates: array<u32>;
@group(0) @binding(5) var<storage, read> states: array<u32>;
{{if SAVES_STATES}}
@group(0) @binding(7) var<storage, read_write> nextStates: array<u32>;
{{end}}

var<private> state: array<u32, STATE_WORDS>;

@compute @workgroup_size(threads)
fn start(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u) {
  if (id.x >= launch.streams) { return; }
  let size = grid.x * threads;
  let wraps = id.x + launch.turn >= size;
  // The steps to skip, then the stream, whose bits count from SPACING.
  var counts = vec3u(add64(launch.skip, vec2u(u32(wraps), 0u)), id.x + launch.turn - select(0u, size, wraps));
  state = seeds.start;
  for (var part = 0u; part < 3u; part++) {
    var exponent = select(32u * part, SPACING, part == 2u);
    for (var rest = counts[part]; rest != 0u; rest >>= 1u) {
      if ((rest & 1u) != 0u) { leap(exponent); }
      exponent++;
    }
  }
  {{for j in 0..STATE_WORDS}}
  newStates[{{j}}u * launch.streams + id.x] = state[{{j}}];
  {{end}}
}

fn nextGroup() -> vec4u {
  return draw(vec4u({{for j in 0..4}}{{j < IN_WORDS ? 'next()' : '0u'}}, {{end}}));
}

@compute @workgroup_size(threads)
fn generate(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u) {
  if (id.x >= launch.streams) { return; }
  {{for j in 0..STATE_WORDS}}
  state[{{j}}] = states[{{j}}u * launch.streams + id.x];
  {{end}}
  let stride = grid.x * threads;
  var index = id.x;
  {{if IS_CHEAP}}
  // After UNROLL steps the terms are back in their own registers, so none has to be moved.
  let rounds = countBelow(launch.stores, index, stride) / UNROLL;
  for (var done = 0u; done < rounds; done++) {
    {{for j in 0..UNROLL}}
    put(index, nextGroup());
    index += stride;
    {{end}}
  }
  {{end}}
  let groups = countBelow(launch.stores, index, stride);
  for (var done = 0u; done < groups; done++) {
    put(index, nextGroup());
    index += stride;
  }
  {{if SAVES_STATES}}
  {{for j in 0..STATE_WORDS}}
  nextStates[{{j}}u * launch.streams + id.x] = state[{{j}}];
  {{end}}
  {{end}}
}
