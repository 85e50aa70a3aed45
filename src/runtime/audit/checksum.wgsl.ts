import type { Builtin } from '../pipelines/builtins.js';

export const CHECKSUM_INVOCATIONS = 64;

/** Adds a hash of each word and its place, so that any change to a buffer all but surely changes the sum. */
export const CHECKSUM: Builtin = {
  code: /* wgsl */ `
@group(0) @binding(0) var<storage, read> words: array<u32>;
@group(0) @binding(1) var<storage, read_write> total: atomic<u32>;

@compute @workgroup_size(${CHECKSUM_INVOCATIONS})
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  var sum = 0u;
  for (var at = id.x; at < arrayLength(&words); at += groups.x * ${CHECKSUM_INVOCATIONS}u) {
    var hash = (words[at] ^ (at * 0x9e3779b9u)) * 0x85ebca6bu;
    hash = (hash ^ (hash >> 15u)) * 0xc2b2ae35u;
    sum += hash ^ (hash >> 13u);
  }
  atomicAdd(&total, sum);
}`,
};
