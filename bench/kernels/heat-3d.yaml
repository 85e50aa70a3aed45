name: heat-3d
problem: { NX: 300, NY: 300, NZ: 250 }

buffers:
  params: { value: { dims: [NX, NY, NZ], alpha: 0.125 } }
  current: { type: f32, length: NX * NY * NZ, fill: { random: { min: 0, max: 100 } } }
  next: { type: f32, length: NX * NY * NZ, output: true }

engines:
  - name: plain
    source: heat-3d.wgsl
    dispatches:
      - workgroups: [ceil(NX / 4), ceil(NY / 4), ceil(NZ / 4)]
