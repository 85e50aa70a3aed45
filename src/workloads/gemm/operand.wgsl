@group(0) @binding({{$_NAME == 'a' ? 0 : 1}}) var<storage, read> {{$_NAME}}: array<{{$_VEC ? 'vec4<T>' : 'T'}}>;

// Four contiguous elements of $, from (x, k) on. Past the depth they are zero; past the last x, anything will do.
fn load$(x: u32, k: u32) -> vec4f {
  {{if $_ALONG_K}}
  let line = min(x, {{$_LENGTH - 1}}u);
  {{if $_VEC}}
  let quad = vec4f({{$_NAME}}[line * {{$_LD / 4}}u + {{if RAGGED}}min(k, {{K - 4}}u){{else}}k{{end}} / 4u]);
  {{else}}
  let at = line * {{$_LD}}u + min(k + vec4u(0, 1, 2, 3), vec4u({{K - 1}}));
  let quad = vec4f(vec4({{$_NAME}}[at.x], {{$_NAME}}[at.y], {{$_NAME}}[at.z], {{$_NAME}}[at.w]));
  {{end}}
  return {{if RAGGED}}select(vec4f(), quad, k + vec4u(0, 1, 2, 3) < vec4u({{K}})){{else}}quad{{end}};
  {{else}}
  let line = {{if RAGGED}}min(k, {{K - 1}}u){{else}}k{{end}};
  {{if $_VEC}}
  let quad = vec4f({{$_NAME}}[line * {{$_LD / 4}}u + min(x, {{$_LENGTH - 4}}u) / 4u]);
  {{else}}
  let at = line * {{$_LD}}u + min(x + vec4u(0, 1, 2, 3), vec4u({{$_LENGTH - 1}}));
  let quad = vec4f(vec4({{$_NAME}}[at.x], {{$_NAME}}[at.y], {{$_NAME}}[at.z], {{$_NAME}}[at.w]));
  {{end}}
  return {{if RAGGED}}select(vec4f(), quad, k < {{K}}u){{else}}quad{{end}};
  {{end}}
}

// Four x by four k, as they lie in memory.
fn loadBlock$(x: u32, k: u32) -> mat4x4f {
  return mat4x4f({{for e in 0..4}}load$(x{{if $_ALONG_K}} + {{e}}u, k{{else}}, k + {{e}}u{{end}}), {{end}});
}

// One vector along x for each k.
fn byDepth$(block: mat4x4f) -> mat4x4f {
  return {{$_ALONG_K ? 'transpose(block)' : 'block'}};
}
