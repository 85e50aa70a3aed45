name: sobel
problem: { W: 4000, H: 3000 }

buffers:
  inputTex: { texture: { format: rgba8unorm, size: [W, H] }, fill: { random: {} } }
  outputTex: { texture: { format: rgba8unorm, size: [W, H] }, output: true }
  options: { value: { size: [W, H], gain: 0.5 } }

engines:
  - name: plain
    source: sobel.wgsl
    dispatches:
      - workgroups: [ceil(W / 16), ceil(H / 16)]
