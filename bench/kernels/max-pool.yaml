name: max-pool
problem: { BATCH: 32, SIDE: 112, CHANNELS: 64 }

buffers:
  result: { type: f32, length: BATCH * ceil(SIDE / 2) ** 2 * CHANNELS, output: true }
  x: { type: f32, length: BATCH * SIDE * SIDE * CHANNELS, fill: { random: { min: -1, max: 1 } } }
  uniforms:
    value:
      inShape: [BATCH, SIDE, SIDE, CHANNELS]
      outShape: [BATCH, ceil(SIDE / 2), ceil(SIDE / 2), CHANNELS]
      windowSize: 3
      stride: 2
      pad: 1
      size: BATCH * ceil(SIDE / 2) ** 2 * CHANNELS

engines:
  - name: plain
    source: max-pool.wgsl
    dispatches:
      - workgroups: [ceil(BATCH * ceil(SIDE / 2) ** 2 * CHANNELS / 256)]
