# For bench/audit.mjs.
name: tiled-matmul
problem: { ROWS: 13, COLS: 11, DEPTH: 19, TILE_SIZE: 8 }

buffers:
  dims: { value: { M: ROWS, N: COLS, K: DEPTH } }
  A: { type: f32, length: ROWS * DEPTH, fill: { random: { min: 0.5, max: 1 } } }
  B: { type: f32, length: DEPTH * COLS, fill: { random: { min: 0.5, max: 1 } } }
  C: { type: f32, length: ROWS * COLS, output: true }
verify:
  reference:
    source: ../../test/kernels/matmul-tiled.wgsl
    dispatches: &dispatches
      - workgroups: [ceil(COLS / TILE_SIZE), ceil(ROWS / TILE_SIZE)]

engines:
  - { name: tiled, source: ../../test/kernels/matmul-tiled.wgsl, dispatches: *dispatches }
