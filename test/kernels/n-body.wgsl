struct Body { position: vec3f, velocity: vec3f }
struct Simulation { numBodies: u32, deltaT: f32, softening: f32 }
struct Inputs { @builtin(global_invocation_id) globalId: vec3u }

@group(0) @binding(0) var<uniform> sim: Simulation;
@group(0) @binding(1) var<storage, read> before: array<Body>;
@group(0) @binding(2) var<storage, read_write> after: array<Body>;

@compute @workgroup_size(64)
fn advance(in: Inputs) {
  let index = in.globalId.x;
  if (index >= sim.numBodies) { return; }
  var body = before[index];
  for (var other = 0u; other < sim.numBodies; other++) {
    let d = before[other].position - body.position;
    body.velocity += sim.deltaT * d * pow(dot(d, d) + sim.softening, -1.5);
  }
  body.position += body.velocity * sim.deltaT;
  after[index] = body;
}
