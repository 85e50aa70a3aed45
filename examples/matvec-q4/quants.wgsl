// Block formats, shared by the kernels that read quantised weights.
#ifndef QUANTS_WGSL
#define QUANTS_WGSL

#define QK 32u

// 32 weights, each `scale * (nibble - 8)`. Byte j of `qs` holds weight j in its
// low nibble and weight j + 16 in its high nibble.
struct BlockQ4 {
    scale: f32,
    qs: array<u32, 4>,
}

fn low_nibbles(word: u32) -> vec4<f32> {
    return vec4<f32>((vec4<u32>(word) >> vec4<u32>(0u, 8u, 16u, 24u)) & vec4<u32>(0xFu)) - 8.0;
}

fn high_nibbles(word: u32) -> vec4<f32> {
    return low_nibbles(word >> 4u);
}

#endif
