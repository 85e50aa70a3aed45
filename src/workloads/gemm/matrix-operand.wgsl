@group(0) @binding({{$_NAME == 'a' ? 0 : 1}}) var<storage, read> {{$_NAME}}: array<{{$_PACKED ? 'vec4u' : 'f16'}}>;

// Eight contiguous halves of $: item `item` of the tile at (x, k). Past the depth they are zero.
fn load$(item: u32, x: u32, k: u32) -> vec4u {
  let line = {{$_ALONG_K ? 'x' : 'k'}} + item / {{$_ROW}}u;
  let start = {{$_ALONG_K ? 'k' : 'x'}} + item % {{$_ROW}}u * 8u;
  const lines = {{$_ALONG_K ? $_LENGTH : K}}u;
  const width = {{$_ALONG_K ? K : $_LENGTH}}u;
  {{if $_PACKED}}
  let halves = {{$_NAME}}[min(line, lines - 1u) * {{$_LD / 8}}u + min(start, width - 8u) / 8u];
  return {{if RAGGED}}select(vec4u(), halves, line < lines && start < width){{else}}halves{{end}};
  {{else}}
  let first = min(line, lines - 1u) * {{$_LD}}u;
  {{for e in 0..8}}
  let h{{e}} = select(0h, {{$_NAME}}[first + min(start + {{e}}u, width - 1u)], line < lines && start + {{e}}u < width);
  {{end}}
  return vec4u({{for e in 0..4}}bitcast<u32>(vec2h(h{{2 * e}}, h{{2 * e + 1}})), {{end}});
  {{end}}
}

struct Share$ { {{for s in 0..$_SHARES}}s{{s}}: vec4u, {{end}}}

fn fetch$(thread: u32, x: u32, k: u32) -> Share$ {
  return Share$({{for s in 0..$_SHARES}}load$(thread + {{s * THREADS}}u, x, k), {{end}});
}

// A tile keeps the order that it has in global memory. Each line has one spare vector, against bank conflicts.
fn stage$(thread: u32, base: u32, share: Share$) {
  {{for s in 0..$_SHARES}}
  {
    let item = thread + {{s * THREADS}}u;
    {{if (s + 1) * THREADS > $_ITEMS}}if (item < {{$_ITEMS}}u) {{end}}{ tiles[base + item + item / {{$_ROW}}u] = share.s{{s}}; }
  }
  {{end}}
}

// Where the fragment at (x, k) of a tile starts.
fn offset$(x: u32, k: u32) -> u32 {
  return {{$_ALONG_K ? 'x' : 'k'}} * {{$_ROW + 1}}u + {{$_ALONG_K ? 'k' : 'x'}} / 8u;
}
