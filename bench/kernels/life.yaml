name: life
problem: { W: 4096, H: 4096 }

buffers:
  board: { value: [W, H] }
  cellsIn: { type: u32, length: W * H, fill: { random: { min: 0, max: 1 } } }
  cellsOut: { type: u32, length: W * H, output: true }

engines:
  - name: plain
    source: life.wgsl
    dispatches:
      - workgroups: [ceil(W / 8), ceil(H / 8)]
