name: attention
problem: { SEQ: 500, HEADS: 96 }

buffers:
  dims: { value: { seqLen: SEQ, numHeads: HEADS, scale: 1 / sqrt(32) } }
  Q: { type: f32, length: HEADS * SEQ * 32, fill: { random: { min: -1, max: 1 } } }
  K: { type: f32, length: HEADS * SEQ * 32, fill: { random: { min: -1, max: 1 } } }
  V: { type: f32, length: HEADS * SEQ * 32, fill: { random: { min: -1, max: 1 } } }
  O: { type: f32, length: HEADS * SEQ * 32, output: true }

engines:
  - name: plain
    source: attention.wgsl
    dispatches:
      - workgroups: [ceil(SEQ / 64), HEADS]
