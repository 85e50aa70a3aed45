name: bicubic
problem: { W: 1920, H: 1080 }

buffers:
  src: { texture: { format: rgba8unorm, size: [W, H] }, fill: { random: {} } }
  dst: { texture: { format: rgba16float, size: [2 * W, 2 * H] }, output: true }
  resize: { value: { src_size: [W, H], dst_size: [2 * W, 2 * H] } }

engines:
  - name: plain
    source: bicubic.wgsl
    dispatches:
      - workgroups: [ceil(2 * W / 8), ceil(2 * H / 8)]
