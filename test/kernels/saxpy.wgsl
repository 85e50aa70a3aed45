struct Params { n: u32, alpha: f32, _pad: vec2u }

override workgroupSize: u32 = 64;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> x: array<vec4<f32>>;
@group(0) @binding(2) var<storage, read_write> y: array<vec4<f32>>;

@compute @workgroup_size(workgroupSize, 1, 1)
fn saxpy(@builtin(global_invocation_id) gid: vec3<u32>) {
  if (gid.x >= params.n) { return; }
  y[gid.x] += params.alpha * x[gid.x];
}
