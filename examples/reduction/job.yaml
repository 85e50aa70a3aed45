name: reduction
problem:
  N: 16000000

buffers:
  # 0, 1, 2, 0, 1, 2, … Below 2^24 an f32 adds whole numbers exactly, in any order.
  input: { type: f32, length: N, fill: { expression: i % 3 } }
  partials: { type: f32, length: GROUPS, scratch: true }
  total: { type: f32, length: 1, expect: { constant: "N % 3 == 0 ? N : N - 1" } }
verify: { atol: 0, rtol: 0 }
throughput: { bytes: 4 * N }

engines:
  - name: two-pass
    source: reduce.wgsl
    parameters:
      WORKGROUP_SIZE: [64, 128, 256, 512, 1024]
      ITEMS_PER_THREAD: [1, 2, 4, 8, 16]
      MAX_GROUPS: [256, 512, 1024, 4096] # the host's choice; the shader never sees it
    derived:
      GROUPS: min(ceil(N / (WORKGROUP_SIZE * ITEMS_PER_THREAD)), MAX_GROUPS)
    default: { WORKGROUP_SIZE: 256, ITEMS_PER_THREAD: 4, MAX_GROUPS: 1024 }
    dispatches:
      - { workgroups: [GROUPS], bind: { output: partials } }
      - { workgroups: [1], bind: { input: partials, output: total } }
