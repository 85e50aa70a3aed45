name: softmax
problem:
  ROWS: 16384 # 16 heads of 1024 queries
  COLS: 1024
  SCALE: 0.125

buffers:
  params: { value: { rows: ROWS, cols: COLS, scale: SCALE } }
  scores: { type: f32, length: ROWS * COLS, fill: { random: { min: -32, max: 32 } } }
  probabilities: { type: f32, length: ROWS * COLS, output: true }
verify:
  atol: 0 # probabilities are small, so only a relative error means anything
  reference:
    source: reference.wgsl
    dispatches:
      - workgroups: [ceil(ROWS / 64)]
throughput: { bytes: 8 * ROWS * COLS }

engines:
  - name: online
    source: softmax.wgsl
    parameters:
      threads_per_row: { from: 8, to: 1024, factor: 2 }
      rows_per_group: { from: 1, to: 32, factor: 2 }
    restrictions:
      - 32 <= threads_per_row * rows_per_group <= limits.maxComputeInvocationsPerWorkgroup
    default: { threads_per_row: 256, rows_per_group: 1 }
    dispatches:
      - workgroups: [ceil(ROWS / rows_per_group)]
