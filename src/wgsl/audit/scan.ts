import { ENTRIES_PER_TABLE, HEADER, TABLES, WORDS_PER_ENTRY } from './layout.js';

const INVOCATIONS = 64;
const ENTRIES = TABLES * ENTRIES_PER_TABLE;

export const SCAN_WORKGROUPS = ENTRIES / INVOCATIONS;

/**
 * Looks through the recorded accesses for a contested location. Most kernels have none, and are spared the instrumented
 * runs that decide races. `racePrelude` has the form of an entry.
 */
export const SCAN = /* wgsl */ `
@group(0) @binding(0) var<storage, read_write> state: array<u32>;

@compute @workgroup_size(${INVOCATIONS})
fn main(@builtin(global_invocation_id) id: vec3u) {
  let entry = arrayLength(&state) - ${WORDS_PER_ENTRY}u * (${ENTRIES}u - id.x);
  let readers = vec2u(state[entry + 1u], ~state[entry + 2u]);
  let writers = vec2u(state[entry + 3u], ~state[entry + 4u]);
  let hasOtherReader = readers.x != 0u && any(readers != writers.xx);
  if (writers.x != 0u && (writers.x != writers.y || hasOtherReader)) { state[${HEADER.isContested}] = 1u; }
}
`;
