name: median
problem: { W: 3001, H: 2003 }

buffers:
  image: { value: { width: W, height: H } }
  noisy: { type: f32, length: W * H, fill: { random: { min: 0, max: 1 } } }
  clean: { type: f32, length: W * H, output: true }

engines:
  - name: plain
    source: median.wgsl
    dispatches:
      - workgroups: [ceil(W / 8), ceil(H / 8)]
