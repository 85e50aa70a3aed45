name: layer-norm
problem: { ROWS: 12608, COLS: 768 }

buffers:
  x: { type: f32, length: ROWS * COLS, fill: { random: { min: -2, max: 2 } } }
  gamma: { type: f32, length: COLS, fill: { random: { min: 0.5, max: 1.5 } } }
  beta: { type: f32, length: COLS, fill: { random: { min: -0.5, max: 0.5 } } }
  y: { type: f32, length: ROWS * COLS, output: true }
  info: { value: { rows: ROWS, cols: COLS, eps: 0.00001 } }

engines:
  - name: plain
    source: layer-norm.wgsl
    dispatches:
      - workgroups: [ROWS]
