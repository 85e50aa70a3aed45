name: gaussian
problem: { W: 2560, H: 1440, RADIUS: 12 }

buffers:
  blur: { value: { direction: [0, 1], width: W, height: H, radius: RADIUS, sigma: RADIUS / 3 } }
  src: { type: f32, length: 4 * W * H, fill: { random: { min: 0, max: 1 } } }
  dst: { type: f32, length: 4 * W * H, output: true }

engines:
  - name: plain
    source: gaussian.wgsl
    dispatches:
      - workgroups: [ceil(W / 16), ceil(H / 8)]
