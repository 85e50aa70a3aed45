name: deposit
problem: { N: 4000000, GRID: 513 }

buffers:
  u: { value: { grid_size: [GRID, GRID], num_particles: N } }
  particles: { type: f32, length: 4 * N, fill: { random: { min: 0, max: 1 } } }
  grid: { type: i32, length: GRID * GRID, fill: { constant: 0 }, output: true }

engines:
  - name: plain
    source: deposit.wgsl
    dispatches:
      - workgroups: [ceil(N / 128)]
