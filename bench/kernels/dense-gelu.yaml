name: dense-gelu
problem: { M: 1576, N: 3072, K: 768 }

buffers:
  shape: { value: { M: M, N: N, K: K } }
  X: { type: f32, length: M * K, fill: { random: { min: -1, max: 1 } } }
  W: { type: f32, length: K * N, fill: { random: { min: -0.125, max: 0.125 } } }
  b: { type: f32, length: N, fill: { random: { min: -0.5, max: 0.5 } } }
  Y: { type: f32, length: M * N, output: true }

engines:
  - name: plain
    source: dense-gelu.wgsl
    dispatches:
      - workgroups: [ceil(N / 16), ceil(M / 16)]
