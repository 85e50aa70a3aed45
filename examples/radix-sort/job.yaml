name: radix-sort
problem:
  N: 4000000

buffers:
  key_count: { value: N }
  # Runs of 16 consecutive keys, spread over all 32 bits, so that the low digits matter too.
  # Multiplying the index by a prime shuffles them.
  keys:
    type: u32
    length: N
    fill: { expression: floor(i * 15485863 % N // 16 / N * 2**36) + i * 15485863 % N % 16 }
    expect: { expression: floor(i // 16 / N * 2**36) + i % 16 }
  spare_keys: { type: u32, length: N, scratch: true }
  tile_counts: { type: u32, length: DIGITS * TILES, scratch: true }
  digit_totals: { type: u32, length: DIGITS, scratch: true }
  dispatch_args: { type: u32, length: 3, scratch: true }

engines:
  - name: lsd
    source: sort.wgsl
    parameters:
      WG_SIZE: [32, 64, 128, 256, 512]
      KEYS_PER_THREAD: [2, 4, 8, 16, 32]
      RADIX_BITS: [2, 4, 6] # each gives an even number of passes, which leaves the result in `keys`
    derived:
      DIGITS: 2**RADIX_BITS
      TILES: ceil(N / (WG_SIZE * KEYS_PER_THREAD))
    restrictions:
      - 4 * (DIGITS * WG_SIZE + DIGITS + WG_SIZE) <= limits.maxComputeWorkgroupStorageSize
    default: { WG_SIZE: 128, KEYS_PER_THREAD: 8, RADIX_BITS: 4 }
    dispatches:
      - { entryPoint: prepare, workgroups: [1] }
      - repeat: ceil(32 / RADIX_BITS)
        values: { current: { shift: r * RADIX_BITS } }
        bind: { keys_in: [keys, spare_keys], keys_out: [spare_keys, keys] } # swapped after each pass
        dispatches:
          - { entryPoint: histogram, indirect: { buffer: dispatch_args } }
          - { entryPoint: scan, workgroups: [DIGITS] }
          - { entryPoint: scatter, indirect: { buffer: dispatch_args } }
