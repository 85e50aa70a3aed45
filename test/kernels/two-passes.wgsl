const WIDTH = 320u;
const HEIGHT = 200u;

@group(0) @binding(0) var<storage, read> heat: array<f32, WIDTH * HEIGHT>;
@group(0) @binding(1) var<storage, read_write> across: array<f32>;
@group(0) @binding(2) var<storage, read_write> smoothed: array<f32>;

@compute @workgroup_size(WG_X, WG_Y)
fn horizontal(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= WIDTH || id.y >= HEIGHT) { return; }
  across[id.y * WIDTH + id.x] = heat[id.y * WIDTH + id.x] + heat[id.y * WIDTH + (id.x + 1) % WIDTH];
}

@compute @workgroup_size(WG_X, WG_Y)
fn vertical(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= WIDTH || id.y >= HEIGHT) { return; }
  smoothed[id.y * WIDTH + id.x] = across[id.y * WIDTH + id.x] + across[(id.y + 1) % HEIGHT * WIDTH + id.x];
}
