// D2Q9 lattice Boltzmann: pull streaming, BGK collision, and bounce-back at solid cells.
const Q = 9;
const E = array<vec2i, 9>(
  vec2i(0, 0), vec2i(1, 0), vec2i(0, 1), vec2i(-1, 0), vec2i(0, -1),
  vec2i(1, 1), vec2i(-1, 1), vec2i(-1, -1), vec2i(1, -1),
);
const WEIGHT = array<f32, 9>(4. / 9., 1. / 9., 1. / 9., 1. / 9., 1. / 9., 1. / 36., 1. / 36., 1. / 36., 1. / 36.);
const OPPOSITE = array<i32, 9>(0, 3, 4, 1, 2, 7, 8, 5, 6);

struct Lattice { nx: i32, ny: i32, omega: f32 }

@group(0) @binding(0) var<uniform> lattice: Lattice;
@group(0) @binding(1) var<storage, read> solid: array<u32>;
@group(1) @binding(0) var<storage, read> f_in: array<f32>;
@group(1) @binding(1) var<storage, read_write> f_out: array<f32>;

fn equilibrium(q: i32, rho: f32, u: vec2f) -> f32 {
  let eu = dot(vec2f(E[q]), u);
  return WEIGHT[q] * rho * (1. + 3. * eu + 4.5 * eu * eu - 1.5 * dot(u, u));
}

@compute @workgroup_size(16, 16)
fn stream_collide(@builtin(global_invocation_id) id: vec3u) {
  let x = i32(id.x);
  let y = i32(id.y);
  if (x >= lattice.nx || y >= lattice.ny) { return; }
  let cells = lattice.nx * lattice.ny;
  let cell = y * lattice.nx + x;

  var f: array<f32, Q>;
  var rho = 0.;
  var u = vec2f(0.);
  for (var q = 0; q < Q; q++) {
    let sx = (x - E[q].x + lattice.nx) % lattice.nx;
    let sy = (y - E[q].y + lattice.ny) % lattice.ny;
    f[q] = f_in[q * cells + sy * lattice.nx + sx];
    rho += f[q];
    u += f[q] * vec2f(E[q]);
  }
  u /= rho;

  if (solid[cell] != 0u) {
    for (var q = 0; q < Q; q++) { f_out[q * cells + cell] = f[OPPOSITE[q]]; }
  } else {
    for (var q = 0; q < Q; q++) { f_out[q * cells + cell] = mix(f[q], equilibrium(q, rho, u), lattice.omega); }
  }
}
