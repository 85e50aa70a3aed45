name: advect
problem: { W: 3840, H: 2160 }

buffers:
  velocity: { type: f32, length: 2 * W * H, fill: { random: { min: -2, max: 2 } } }
  dye: { type: f32, length: W * H, fill: { random: { min: 0, max: 1 } } }
  dyeOut: { type: f32, length: W * H, output: true }
  g: { value: { w: W, h: H, dt: 1, fade: 0.99 } }

engines:
  - name: plain
    source: advect.wgsl
    dispatches:
      - workgroups: [ceil(W / 8), ceil(H / 8)]
