// Nested arrays leave one index to clamp for each thread, where a flat one would need a clamp for each read.
var<workgroup> tile$: array<array<array<vec4f, {{$_TILE / 4 + PAD * $_ALONG_K}}>, {{BK}}>, {{STAGES}}>;

// A thread's share of a tile of $, on its way from global to workgroup memory.
struct Share$ { {{for s in 0..$_SHARES}}s{{s}}: {{$_ALONG_K ? 'mat4x4f' : 'vec4f'}}, {{end}}}

fn fetch$(thread: u32, x: u32, k: u32) -> Share$ {
  var share: Share$;
  {{for s in 0..$_SHARES}}
  {
    let item = thread + {{s * THREADS}}u;
    {{if (s + 1) * THREADS > $_ITEMS}}if (item < {{$_ITEMS}}u) {{end}}{
      {{if $_ALONG_K}}
      share.s{{s}} = loadBlock$(x + item / {{BK / 4}}u * 4u, k + item % {{BK / 4}}u * 4u);
      {{else}}
      share.s{{s}} = load$(x + item % {{$_TILE / 4}}u * 4u, k + item / {{$_TILE / 4}}u);
      {{end}}
    }
  }
  {{end}}
  return share;
}

fn stage$(thread: u32, stage: u32, share: Share$) {
  {{for s in 0..$_SHARES}}
  {
    let item = thread + {{s * THREADS}}u;
    {{if (s + 1) * THREADS > $_ITEMS}}if (item < {{$_ITEMS}}u) {{end}}{
      {{if $_ALONG_K}}
      let block = byDepth$(share.s{{s}});
      {{for e in 0..4}}
      tile$[stage][item % {{BK / 4}}u * 4u + {{e}}u][item / {{BK / 4}}u] = block[{{e}}];
      {{end}}
      {{else}}
      tile$[stage][item / {{$_TILE / 4}}u][item % {{$_TILE / 4}}u] = share.s{{s}};
      {{end}}
    }
  }
  {{end}}
}
