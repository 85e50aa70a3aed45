name: tiled-transpose
problem:
  ROWS: 4000
  COLS: 4096

buffers:
  shape: { value: { rows: ROWS, cols: COLS } }
  # Each element holds its own index, so the right result is a formula.
  src: { type: f32, length: ROWS * COLS, fill: { expression: i } }
  dst: { type: f32, length: ROWS * COLS, expect: { expression: (i % ROWS) * COLS + floor(i / ROWS) } }
verify: { atol: 0, rtol: 0 } # the default tolerance would let a neighbour pass
throughput: { bytes: 8 * ROWS * COLS }

engines:
  - name: tiled
    source: transpose.wgsl
    parameters:
      TILE_DIM: [8, 16, 32, 64]
      BLOCK_ROWS: [1, 2, 4, 8, 16, 32]
      PADDING: [0, 1]
    restrictions:
      - BLOCK_ROWS <= TILE_DIM
      - TILE_DIM * BLOCK_ROWS <= limits.maxComputeInvocationsPerWorkgroup
    default: { TILE_DIM: 32, BLOCK_ROWS: 8, PADDING: 1 }
    dispatches:
      - workgroups: [ceil(COLS / TILE_DIM), ceil(ROWS / TILE_DIM)]
