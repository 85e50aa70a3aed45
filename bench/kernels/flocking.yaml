name: flocking
problem: { N: 30001 }

buffers:
  settings:
    value:
      {
        count: N,
        dt: 0.04,
        sight: 0.2,
        personalSpace: 0.05,
        cohesion: 0.02,
        alignment: 0.05,
        separation: 0.05,
        maxSpeed: 1,
      }
  birds: { type: f32, length: 4 * N, fill: { random: { min: -1, max: 1 } } }
  moved: { type: f32, length: 4 * N, output: true }

engines:
  - name: plain
    source: flocking.wgsl
    dispatches:
      - workgroups: [ceil(N / 64)]
