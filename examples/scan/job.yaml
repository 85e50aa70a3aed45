name: scan
problem:
  N: 16000000

buffers:
  # Scanned in place. Each full run of 0 to 6 adds 21.
  values:
    type: u32
    length: N
    fill: { expression: i % 7 }
    expect: { expression: i // 7 * 21 + (i % 7) * (i % 7 - 1) / 2 }
  # Each level has one total for each block of the level below.
  sums: { type: u32, scratch: true, levels: LEVELS, length: ceil(N / BLOCK_SIZE**(level + 1)) }

engines:
  - name: multi-level
    source: scan.wgsl
    parameters:
      THREADS: [32, 64, 128, 256, 512, 1024]
      ITEMS: [1, 2, 3, 4, 6, 8, 12, 16]
    derived:
      BLOCK_SIZE: THREADS * ITEMS
      LEVELS: ceil(log2(N) / log2(BLOCK_SIZE))
    restrictions:
      - N / BLOCK_SIZE <= limits.maxComputeWorkgroupsPerDimension
    default: { THREADS: 256, ITEMS: 4 }
    dispatches:
      # Up: the values, then each level of totals.
      - entryPoint: scan_blocks
        repeat: LEVELS
        workgroups: [ceil(N / BLOCK_SIZE**(r + 1))]
        bind:
          values: { of: [values, "sums[r - 1]"], index: r > 0 }
          block_sums: sums[r]
      # Down again, from the level below the top.
      - entryPoint: add_offsets
        repeat: LEVELS - 1
        workgroups: [ceil(N / BLOCK_SIZE**(LEVELS - 1 - r))]
        bind:
          values: { of: [values, "sums[LEVELS - 3 - r]"], index: r < LEVELS - 2 }
          block_sums: sums[LEVELS - 2 - r]
