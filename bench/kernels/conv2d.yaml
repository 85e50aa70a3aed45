name: conv2d
problem: { BATCH: 8, IN: 64, OUT: 64, SIDE: 56 }

buffers:
  input: { type: f32, length: BATCH * IN * SIDE * SIDE, fill: { random: { min: 0, max: 1 } } }
  weight: { type: f32, length: OUT * IN * 9, fill: { random: { min: -0.125, max: 0.1875 } } }
  bias: { type: f32, length: OUT, fill: { random: { min: 0, max: 1 } } }
  output: { type: f32, length: BATCH * OUT * SIDE * SIDE, output: true }
  p:
    value: { batch: BATCH, in_channels: IN, out_channels: OUT, height: SIDE, width: SIDE, kernel_size: 3, padding: 1 }

engines:
  - name: plain
    source: conv2d.wgsl
    dispatches:
      - workgroups: [ceil(SIDE / 8), ceil(SIDE / 8), BATCH * OUT]
