# For bench/audit.mjs. The examples have only one atomic, and clear no buffer.
name: summary
problem: { N: 333 }

buffers:
  samples: { type: u32, length: N, fill: { random: { min: 5, max: 1000 } } }
  bins: { type: u32, length: 24, output: true }
  lowest: { type: u32, length: 1, output: true }
  highest: { type: u32, length: 1, output: true }
  seen: { type: u32, length: 32, output: true }
verify:
  reference:
    source: summary.wgsl
    dispatches: &dispatches
      - { entryPoint: clear, workgroups: [1] }
      - { entryPoint: count, workgroups: [ceil(N / 64)] }

engines:
  - { name: summary, source: summary.wgsl, dispatches: *dispatches }
