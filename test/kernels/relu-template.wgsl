@group(0) @binding(0) var<storage, read> input: array<{{TYPE}}>;
@group(0) @binding(1) var<storage, read_write> output: array<{{TYPE}}>;

@compute @workgroup_size({{WORKGROUP_SIZE}})
fn main(@builtin(global_invocation_id) id: vec3u) {
  {{for k in 0..ITEMS_PER_THREAD}}
  let i{{k}} = id.x * {{ITEMS_PER_THREAD}} + {{k}};
  if (i{{k}} < {{LENGTH}}u) { output[i{{k}}] = max(input[i{{k}}], 0); }
  {{end}}
}
