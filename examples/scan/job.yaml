name: scan
problem:
  N: 16000000

buffers:
  # Scanned in place. Each full run of 0 to 6 adds 21.
  values:
    type: u32
    length: N
    fill: { expression: i % 7 }
    expect: { expression: floor(i / 7) * 21 + (i % 7) * (i % 7 - 1) / 2 }
  sums1: { type: u32, length: BLOCKS1, scratch: true }
  sums2: { type: u32, length: BLOCKS2, scratch: true }
  sums3: { type: u32, length: 1, scratch: true }

engines:
  - name: multi-level
    source: scan.wgsl
    parameters:
      THREADS: [32, 64, 128, 256, 512, 1024]
      ITEMS: [1, 2, 3, 4, 6, 8, 12, 16]
    derived:
      BLOCKS1: ceil(N / (THREADS * ITEMS))
      BLOCKS2: ceil(BLOCKS1 / (THREADS * ITEMS))
    restrictions:
      - BLOCKS1 <= limits.maxComputeWorkgroupsPerDimension
      - BLOCKS2 <= THREADS * ITEMS # three levels are enough
    default: { THREADS: 256, ITEMS: 4 }
    dispatches:
      - { entryPoint: scan_blocks, workgroups: [BLOCKS1], bind: { block_sums: sums1 } }
      - { entryPoint: scan_blocks, workgroups: [BLOCKS2], bind: { values: sums1, block_sums: sums2 } }
      # Large blocks need no third level.
      - entryPoint: scan_blocks
        repeat: "BLOCKS2 > 1 ? 1 : 0"
        workgroups: [1]
        bind: { values: sums2, block_sums: sums3 }
      - entryPoint: add_offsets
        repeat: "BLOCKS2 > 1 ? 1 : 0"
        workgroups: [BLOCKS2]
        bind: { values: sums1, block_sums: sums2 }
      - { entryPoint: add_offsets, workgroups: [BLOCKS1], bind: { block_sums: sums1 } }
