// The key of encrypt(), which turns a counter into a block of BLOCK_WORDS words.
@group(0) @binding(2) var<storage, read> seeds: Key;

// A tile is the TILE_WORDS words of the stream that make TILE_STORES stores. The offset may start it SKIPPED_WORDS
// words into a block.
@compute @workgroup_size(threads)
fn generate(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) grid: vec3u) {
  let key = seeds;
  let stride = grid.x * threads;
  let rounds = countBelow((launch.stores + TILE_STORES - 1u) / TILE_STORES, id.x, stride);
  var tile = id.x;
  for (var done = 0u; done < rounds; done++) {
    {{for b in 0..ceil((SKIPPED_WORDS + TILE_WORDS) / BLOCK_WORDS)}}
    let index{{b}} = tile * {{TILE_WORDS / BLOCK_WORDS}}u + {{b}}u;
    {{if COUNTER_CARRIES}}
    let block{{b}} = encrypt(add64(launch.skip, vec2u(index{{b}}, 0u)), key);
    {{else}}
    // With a high word that is the same for all tiles, the compiler takes part of the first rounds out of the loop.
    let block{{b}} = encrypt(vec2u(launch.skip.x + index{{b}}, launch.skip.y), key);
    {{end}}
    {{end}}
    {{for g in 0..TILE_WORDS / IN_WORDS}}
    let group{{g}} = draw(vec4u(
      {{for j in SKIPPED_WORDS + g * IN_WORDS..SKIPPED_WORDS + (g + 1) * IN_WORDS}}block{{floor(j / BLOCK_WORDS)}}[{{j % BLOCK_WORDS}}], {{end}}
      {{for j in IN_WORDS..4}}0u, {{end}}
    ));
    {{end}}
    {{for s in 0..TILE_STORES}}
    if ({{s == 0}} || tile * TILE_STORES + {{s}}u < launch.stores) {
      put(tile * TILE_STORES + {{s}}u, vec4u({{for j in 4 * s..4 * s + 4}}group{{floor(j / OUT_WORDS)}}[{{j % OUT_WORDS}}], {{end}}));
    }
    {{end}}
    tile += stride;
  }
}
