// Semi-Lagrangian advection of dye through a velocity field, with a midpoint step.
struct Grid {
  w: f32,
  h: f32,
  dt: f32,
  fade: f32,
}

@group(0) @binding(0) var<storage, read> velocity: array<vec2f>;
@group(0) @binding(1) var<storage, read> dye: array<f32>;
@group(0) @binding(2) var<storage, read_write> dyeOut: array<f32>;
@group(0) @binding(3) var<uniform> g: Grid;

fn cellAt(p: vec2f) -> u32 {
  let c = clamp(p, vec2f(0), vec2f(g.w - 1, g.h - 1));
  return u32(c.x) + u32(c.y) * u32(g.w);
}

fn sampleVelocity(p: vec2f) -> vec2f {
  let o = floor(p);
  let t = p - o;
  return mix(
    mix(velocity[cellAt(o)], velocity[cellAt(o + vec2f(1, 0))], t.x),
    mix(velocity[cellAt(o + vec2f(0, 1))], velocity[cellAt(o + vec2f(1, 1))], t.x),
    t.y);
}

fn sampleDye(p: vec2f) -> f32 {
  let o = floor(p);
  let t = p - o;
  return mix(
    mix(dye[cellAt(o)], dye[cellAt(o + vec2f(1, 0))], t.x),
    mix(dye[cellAt(o + vec2f(0, 1))], dye[cellAt(o + vec2f(1, 1))], t.x),
    t.y);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pos = vec2f(id.xy);
  if (pos.x >= g.w || pos.y >= g.h) { return; }

  let here = cellAt(pos);
  let halfway = pos - 0.5 * g.dt * velocity[here];
  let origin = pos - g.dt * sampleVelocity(halfway);
  dyeOut[here] = sampleDye(origin) * g.fade;
}
