name: matvec-q4
problem:
  M: 14336 # a feed-forward layer of a language model with 8 billion weights
  K: 4096

buffers:
  params: { value: { m: M, k: K } }
  # A block is five words: the bits of an f32 scale between 1/128 and 1/64, then 32 arbitrary nibbles.
  weights:
    type: u32
    length: M * K / 32 * 5
    fill:
      expression: "i % 5 == 0 ? 120 * 2**23 + i * 7919 % 2**23 : floor(abs(sin(i)) * 1e13) % 2**32"
  x: { type: f32, length: K, fill: { random: { min: -1, max: 1 } } }
  dst: { type: f32, length: M, output: true }
verify:
  atol: 0.0001 # each config adds a row's terms in another order
  reference:
    source: reference.wgsl
    dispatches:
      - workgroups: [ceil(M / 64)]
throughput: { bytes: M * K / 32 * 20 }

engines:
  - name: mul-mat-vec
    source: mul_mat_vec.wgsl
    parameters:
      WG_SIZE: [32, 64, 128, 256]
      ROWS_PER_WG: [1, 2, 4, 8, 16]
      THREADS_PER_BLOCK: [1, 2, 4]
      USE_SUBGROUPS: [false, true]
    default: { WG_SIZE: 64, ROWS_PER_WG: 4, THREADS_PER_BLOCK: 4, USE_SUBGROUPS: false }
    dispatches:
      - workgroups: [ceil(M / ROWS_PER_WG)]
