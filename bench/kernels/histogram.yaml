name: histogram
problem: { W: 6000, H: 4000 }

buffers:
  pixels: { type: u32, length: W * H, fill: { random: { min: 0, max: 16777215 } } }
  histogram: { type: u32, length: 256, fill: { constant: 0 }, output: true }
  size: { value: [W, H] }

engines:
  - name: plain
    source: histogram.wgsl
    dispatches:
      - workgroups: [ceil(W / 16), ceil(H / 16)]
