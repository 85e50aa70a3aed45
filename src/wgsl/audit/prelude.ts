import { ALL_SITES, ENTRIES_PER_TABLE, HEADER, MODES, reportWords, WORDS_PER_ENTRY, WORDS_PER_SITE } from './layout.js';

/** A counter or a flag lies here, and must not lose its entry to a large array's elements. */
const START_OF_VARIABLE = 1024;
/** Barriers are watched in so many workgroups at each end of the grid. */
const WORKGROUPS_PER_END = 2;
/** An invocation that waits for another's write gets to see it after so many reads. */
const MAX_CHANGED_READS = 256;

export const ACCESS = { read: 0, write: 1, atomicRead: 2, atomicWrite: 3 };

/** None of these results depends on the state, so values that were uniform stay so, and barriers stay valid. */
export function boundsPrelude(binding: number): string {
  return /* wgsl */ `
struct wgtune_Control { mode: u32, site: u32, firstEntry: u32, entries: u32 }
@group(0) @binding(${binding}) var<uniform> wgtune_control: wgtune_Control;
@group(0) @binding(${binding + 1}) var<storage, read_write> wgtune_state: array<atomic<u32>>;

fn wgtune_index(site: u32, index: u32, count: u32) -> u32 {
  if (index >= count) {
    atomicMax(&wgtune_state[${HEADER.words}u + ${WORDS_PER_SITE}u * site], ~index);
    atomicStore(&wgtune_state[${HEADER.words + 1}u + ${WORDS_PER_SITE}u * site], count + 1u);
  }
  return index;
}

fn wgtune_isChanged(site: u32, index: u32, count: u32) -> bool {
  let isAsked = (wgtune_control.mode == ${MODES.high}u) | (wgtune_control.mode == ${MODES.low}u);
  let isChosen = (wgtune_control.site == site) | (wgtune_control.site == ${ALL_SITES}u);
  return (wgtune_index(site, index, count) >= count) & isAsked & isChosen;
}

fn wgtune_redirected(site: u32, index: u32, count: u32) -> u32 {
  return select(index, select(0u, count - 1u, wgtune_control.mode == ${MODES.high}u), wgtune_isChanged(site, index, count));
}
`;
}

/**
 * An entry holds one location's tag, its highest and lowest reader, writer and written value, and its value before the
 * first write. Keeping only extremes makes the record the same in whatever order invocations run. A location's slot and
 * tag together name it exactly, so a full table can miss a race, but never invents one.
 */
export function racePrelude(siteCount: number, variableCount: number): string {
  return /* wgsl */ `
struct wgtune_Access { site: u32, kind: u32, variable: u32, isStorage: bool }
struct wgtune_Self { workgroup: u32, member: u32, watched: u32, barriers: u32, changedReads: u32 }
var<private> wgtune_self: wgtune_Self;

fn wgtune_begin(member: u32, id: vec3u, count: vec3u) {
  let workgroup = id.x + count.x * (id.y + count.y * id.z);
  let fromEnd = count.x * count.y * count.z - 1u - workgroup;
  var watched = 0u;
  if (workgroup < ${WORKGROUPS_PER_END}u) { watched = 1u + workgroup; }
  else if (fromEnd < ${WORKGROUPS_PER_END}u) { watched = ${1 + WORKGROUPS_PER_END}u + fromEnd; }
  wgtune_self = wgtune_Self(workgroup, member, watched, 0u, 0u);
}

fn wgtune_raise(at: u32, value: u32) {
  if (atomicLoad(&wgtune_state[at]) < value) { atomicMax(&wgtune_state[at], value); }
}

fn wgtune_record(entry: u32, isWrite: bool, actor: u32, bits: u32, before: u32) {
  var at = entry + 1u;
  if (isWrite) {
    at = entry + 3u;
    if (atomicMax(&wgtune_state[at], actor) == 0u) { atomicStore(&wgtune_state[entry + 7u], before); }
    atomicMax(&wgtune_state[entry + 5u], bits);
    atomicMax(&wgtune_state[entry + 6u], ~bits);
  }
  atomicMax(&wgtune_state[at], actor);
  atomicMax(&wgtune_state[at + 1u], ~actor);
}

fn wgtune_replay(entry: u32, access: wgtune_Access, actor: u32, bits: u32) -> u32 {
  let writer = atomicLoad(&wgtune_state[entry + 3u]);
  let isShared = writer != ~atomicLoad(&wgtune_state[entry + 4u]);
  let highest = atomicLoad(&wgtune_state[entry + 5u]);
  let lowest = ~atomicLoad(&wgtune_state[entry + 6u]);
  let reader = atomicLoad(&wgtune_state[entry + 1u]);
  let hasOtherReader = (reader != 0u) & ((reader != writer) | (reader != ~atomicLoad(&wgtune_state[entry + 2u])));
  var isRace = (access.kind == ${ACCESS.read}u) & hasOtherReader & (actor != writer);
  if (isShared) { isRace = highest != lowest; }
  var other = bits;
  if (isRace & (writer != 0u) & (wgtune_self.changedReads < ${MAX_CHANGED_READS}u)) {
    wgtune_raise(${HEADER.sawRace}u, 1u);
    let isWrite = (access.kind & 1u) == 1u;
    other = highest;
    if (wgtune_control.mode == ${MODES.early}u) {
      other = lowest;
      if (!isWrite) { other = atomicLoad(&wgtune_state[entry + 7u]); }
    }
    if (other != bits) {
      wgtune_raise(${HEADER.changedSite}u, ~access.site);
      wgtune_self.changedReads += u32(!isWrite);
    }
  }
  return other;
}

fn wgtune_access(given: u32, before: u32, access: wgtune_Access, location: u32) -> u32 {
  var bits = given;
  let entries = wgtune_control.entries;
  let isRecording = wgtune_control.mode == ${MODES.record}u;
  let isOn = (entries > 0u) & (isRecording | (wgtune_control.mode >= ${MODES.early}u));
  // Level 0 is among the invocations of this workgroup since its last barrier, and level 1 among workgroups.
  for (var level = u32(wgtune_self.watched == 0u); isOn & (level <= u32(access.isStorage)); level++) {
    var table = 1u + u32(location >= ${START_OF_VARIABLE}u);
    var actor = wgtune_self.workgroup + 1u;
    var offset = access.variable;
    if (level == 0u) {
      table = 0u;
      actor = wgtune_self.member + 1u;
      offset += ${variableCount}u * (wgtune_self.barriers * ${2 * WORKGROUPS_PER_END}u + wgtune_self.watched - 1u);
    }
    let slot = (((location * 0x9e3779b9u) >> 16u) + offset) & (entries - 1u);
    let entry = ${reportWords(siteCount)}u + ${WORDS_PER_ENTRY}u * (table * ${ENTRIES_PER_TABLE}u + wgtune_control.firstEntry + slot);
    var tag = atomicLoad(&wgtune_state[entry]);
    if (isRecording & (tag == 0u) & (offset < entries)) {
      atomicCompareExchangeWeak(&wgtune_state[entry], 0u, location + 1u);
      tag = atomicLoad(&wgtune_state[entry]);
    }
    if ((tag != location + 1u) | (offset >= entries)) { wgtune_raise(${HEADER.wasSampled}u, u32(isRecording)); }
    else if (isRecording) { wgtune_record(entry, (access.kind & 1u) == 1u, actor, bits, before); }
    else { bits = wgtune_replay(entry, access, actor, bits); }
  }
  return bits;
}
`;
}
