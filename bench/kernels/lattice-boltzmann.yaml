name: lattice-boltzmann
problem: { NX: 2500, NY: 1000 }

buffers:
  lattice: { value: { nx: NX, ny: NY, omega: 0.9 } }
  solid:
    type: u32
    length: NX * NY
    fill: { expression: "(i % NX - NX / 4) ** 2 + (i // NX - NY / 2) ** 2 < (NY / 8) ** 2 ? 1 : 0" }
  f_in: { type: f32, length: 9 * NX * NY, fill: { random: { min: 0.0625, max: 0.125 } } }
  f_out: { type: f32, length: 9 * NX * NY, output: true }

engines:
  - name: plain
    source: lattice-boltzmann.wgsl
    dispatches:
      - workgroups: [ceil(NX / 16), ceil(NY / 16)]
