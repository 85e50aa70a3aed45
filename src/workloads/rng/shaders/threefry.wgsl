// Threefry with 20 rounds, by Salmon, Moraes, Dror and Shaw (2011), in the round order of their Random123.
alias Key = array<Lane, LANES>;

{{if IS_WIDE}}
alias Lane = vec2u;
const PARITY = vec2u(0xa9fc1a22u, 0x1bd11bdau);

fn plus(a: Lane, b: Lane) -> Lane {
  return add64(a, b);
}

fn rotated(lane: Lane, bits: u32) -> Lane {
  let swapped = select(lane, lane.yx, bits >= 32u);
  return select((swapped << vec2u(bits & 31u)) | (swapped.yx >> vec2u((64u - bits) & 31u)), swapped, bits == 32u);
}
{{else}}
alias Lane = u32;
const PARITY = 0x1bd11bdau;

fn plus(a: Lane, b: Lane) -> Lane {
  return a + b;
}

fn rotated(lane: Lane, bits: u32) -> Lane {
  return (lane << bits) | (lane >> (32u - bits));
}
{{end}}

fn encrypt(counter: vec2u, key: Key) -> array<u32, BLOCK_WORDS> {
  {{for j in 0..LANES}}
  let k{{j}} = key[{{j}}];
  var c{{j}} = k{{j}};
  {{end}}
  let k{{LANES}} = PARITY{{for j in 0..LANES}} ^ k{{j}}{{end}};
  {{if IS_WIDE}}
  c0 = plus(c0, counter);
  {{else}}
  c0 += counter.x;
  c1 += counter.y;
  {{end}}
  {{for injection in 1..6}}
  {{for n in 4 * injection - 4..4 * injection}}
  {{for j in 0..LANES / 2}}
  c{{2 * j}} = plus(c{{2 * j}}, c{{(2 * (j + n) + 1) % LANES}});
  c{{(2 * (j + n) + 1) % LANES}} = rotated(c{{(2 * (j + n) + 1) % LANES}}, {{rotations[n % 8 * LANES / 2 + j]}}u) ^ c{{2 * j}};
  {{end}}
  {{end}}
  {{for j in 0..LANES - 1}}
  c{{j}} = plus(c{{j}}, k{{(j + injection) % (LANES + 1)}});
  {{end}}
  c{{LANES - 1}} = plus(c{{LANES - 1}}, plus(k{{(LANES - 1 + injection) % (LANES + 1)}}, Lane({{injection}}u{{if IS_WIDE}}, 0u{{end}})));
  {{end}}
  return array({{for j in 0..LANES}}{{if IS_WIDE}}c{{j}}.x, c{{j}}.y, {{else}}c{{j}}, {{end}}{{end}});
}
