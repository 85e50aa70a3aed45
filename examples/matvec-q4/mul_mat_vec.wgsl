// dst = weights * x, for an m x k matrix of 4-bit blocks. k is a multiple of QK.
#ifdef USE_SUBGROUPS
enable subgroups;
#endif

#include "quants.wgsl"

#ifndef WG_SIZE
#define WG_SIZE 64
#endif

#ifndef ROWS_PER_WG
#define ROWS_PER_WG 4
#endif

// How many threads share one block: 1, 2 or 4.
#ifndef THREADS_PER_BLOCK
#define THREADS_PER_BLOCK 4
#endif

#define WORDS_PER_THREAD (4 / THREADS_PER_BLOCK)

struct Params {
    m: u32,
    k: u32,
}

@group(0) @binding(0) var<storage, read> weights: array<BlockQ4>;
@group(0) @binding(1) var<storage, read> x: array<vec4<f32>>;
@group(0) @binding(2) var<storage, read_write> dst: array<f32>;
@group(0) @binding(3) var<uniform> params: Params;

var<workgroup> partial: array<array<f32, WG_SIZE>, ROWS_PER_WG>;

@compute @workgroup_size(WG_SIZE)
fn main(
#ifdef USE_SUBGROUPS
    @builtin(subgroup_invocation_id) lane: u32,
    @builtin(subgroup_size) subgroup_size: u32,
#endif
    @builtin(local_invocation_index) tid: u32,
    @builtin(workgroup_id) wg_id: vec3<u32>,
) {
    let first_row = wg_id.x * ROWS_PER_WG;
    let blocks_per_row = params.k / QK;
    let first_word = (tid % THREADS_PER_BLOCK) * WORDS_PER_THREAD;

    var acc: array<f32, ROWS_PER_WG>;
    for (var block = tid / THREADS_PER_BLOCK; block < blocks_per_row; block += WG_SIZE / THREADS_PER_BLOCK) {
        for (var w = 0u; w < WORDS_PER_THREAD; w++) {
            let word = first_word + w;
            let x_low = x[block * 8u + word];
            let x_high = x[block * 8u + word + 4u];
            for (var r = 0u; r < ROWS_PER_WG; r++) {
                let index = min(first_row + r, params.m - 1u) * blocks_per_row + block;
                let qs = weights[index].qs[word];
                acc[r] += weights[index].scale * (dot(low_nibbles(qs), x_low) + dot(high_nibbles(qs), x_high));
            }
        }
    }

#ifdef USE_SUBGROUPS
    for (var r = 0u; r < ROWS_PER_WG; r++) {
        let sum = subgroupAdd(acc[r]);
        if (lane == 0u) {
            partial[r][tid / subgroup_size] = sum;
        }
    }
    workgroupBarrier();
    if (tid < ROWS_PER_WG) {
        for (var s = 1u; s * subgroup_size < WG_SIZE; s++) {
            partial[tid][0] += partial[tid][s];
        }
    }
#else
    for (var r = 0u; r < ROWS_PER_WG; r++) {
        partial[r][tid] = acc[r];
    }
    workgroupBarrier();
    for (var stride = WG_SIZE / 2u; stride > 0u; stride /= 2u) {
        if (tid < stride) {
            for (var r = 0u; r < ROWS_PER_WG; r++) {
                partial[r][tid] += partial[r][tid + stride];
            }
        }
        workgroupBarrier();
    }
#endif

    if (tid < ROWS_PER_WG && first_row + tid < params.m) {
        dst[first_row + tid] = partial[tid][0];
    }
}
