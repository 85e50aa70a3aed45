name: bilateral-filter
problem:
  WIDTH: 3840
  HEIGHT: 2160

buffers:
  settings: { value: { sigma_space: 1.5, sigma_color: 0.2 } }
  clamp_sampler: { sampler: { addressModeU: clamp-to-edge, addressModeV: clamp-to-edge } }
  noisy:
    texture: { format: rgba8unorm, size: [WIDTH, HEIGHT] }
    fill: { random: { min: 0.3, max: 0.7 } } # close enough in colour that every neighbour has weight
  denoised:
    texture: { format: rgba8unorm, size: [WIDTH, HEIGHT] }
    output: true
verify:
  reference:
    source: reference.wgsl
    dispatches:
      - workgroups: [ceil(WIDTH / 8), ceil(HEIGHT / 8)]

engines:
  - name: bilateral
    source: bilateral.wgsl
    parameters:
      X: { from: 1, to: 256, factor: 2 }
      Y: { from: 1, to: 32, factor: 2 }
    workgroupSize: [X, Y] # in place of the source's @workgroup_size(8, 8)
    restrictions:
      - 32 <= X * Y <= limits.maxComputeInvocationsPerWorkgroup
    default: { X: 8, Y: 8 }
    dispatches:
      - workgroups: [ceil(WIDTH / X), ceil(HEIGHT / Y)]
