// Flocking: each bird steers by all the others that it can see.
struct Bird {
  position : vec2<f32>,
  velocity : vec2<f32>,
}

struct Settings {
  count : u32,
  dt : f32,
  sight : f32,
  personalSpace : f32,
  cohesion : f32,
  alignment : f32,
  separation : f32,
  maxSpeed : f32,
}

@group(0) @binding(0) var<uniform> settings : Settings;
@group(0) @binding(1) var<storage, read> birds : array<Bird>;
@group(0) @binding(2) var<storage, read_write> moved : array<Bird>;

@compute @workgroup_size(64)
fn update(@builtin(global_invocation_id) GlobalId : vec3<u32>) {
  let me = GlobalId.x;
  if (me >= settings.count) {
    return;
  }

  var bird = birds[me];
  var center = vec2<f32>(0.0, 0.0);
  var heading = vec2<f32>(0.0, 0.0);
  var avoid = vec2<f32>(0.0, 0.0);
  var seen : i32 = 0;

  for (var i : u32 = 0u; i < settings.count; i = i + 1u) {
    if (i == me) {
      continue;
    }
    let other = birds[i];
    let d = distance(other.position, bird.position);
    if (d < settings.sight) {
      center = center + other.position;
      heading = heading + other.velocity;
      seen = seen + 1;
      if (d < settings.personalSpace) {
        avoid = avoid + (bird.position - other.position);
      }
    }
  }

  if (seen > 0) {
    bird.velocity += (center / f32(seen) - bird.position) * settings.cohesion;
    bird.velocity += (heading / f32(seen) - bird.velocity) * settings.alignment;
  }
  bird.velocity += avoid * settings.separation;

  let speed = length(bird.velocity);
  if (speed > settings.maxSpeed) {
    bird.velocity *= settings.maxSpeed / speed;
  }
  bird.position += bird.velocity * settings.dt;
  moved[me] = bird;
}
