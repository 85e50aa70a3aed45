import { ENTRIES_PER_TABLE, HEADER, MODES, WORDS_PER_ENTRY, WORDS_PER_SITE } from './layout.js';

/** A counter or a flag lies here, and must not lose its entry to a large array's elements. */
const START_OF_VARIABLE = 1024;
/** Barriers are watched in so many workgroups at each end of the grid. */
const WORKGROUPS_PER_END = 2;
/** An invocation that waits for another's write gets to see it after so many reads. */
const MAX_CHANGED_READS = 256;
/** For each invocation. A loop over a whole buffer would otherwise queue at the same few entries for seconds. */
const MAX_STORAGE_READS = 256;

/**
 * Writes are odd. `atomicRead` and `atomicWrite` are the halves of a split update. An `update`, such as `atomicAdd`, races
 * with no other, but does with a `readOfUpdated`: a load that no barrier has made wait for it.
 */
export const ACCESS = { read: 0, write: 1, atomicRead: 2, atomicWrite: 3, readOfUpdated: 4, update: 5 };

/**
 * Each invocation keeps its first write and its first read past the end, and reports them as it ends. A check is then
 * plain arithmetic, which compiles quickly. No result depends on the state, so uniform values stay so.
 *
 * No added code calls `min`, `max` or `dot`, since users give those names to their own kernels and variables.
 */
export function boundsPrelude(binding: number): string {
  return /* wgsl */ `
struct wgtune_Control { mode: u32, firstSite: u32, endSite: u32, firstEntry: u32, entries: u32, tables: u32 }
@group(0) @binding(${binding}) var<uniform> wgtune_control: wgtune_Control;
@group(0) @binding(${binding + 1}) var<storage, read_write> wgtune_state: array<atomic<u32>>;
// The site, the index, and one more than the length.
var<private> wgtune_write: vec3u;
var<private> wgtune_read: vec3u;

fn wgtune_report(found: vec3u) {
  if (found.z != 0u) {
    atomicMax(&wgtune_state[${HEADER.words}u + ${WORDS_PER_SITE}u * found.x], ~found.y);
    atomicStore(&wgtune_state[${HEADER.words + 1}u + ${WORDS_PER_SITE}u * found.x], found.z);
  }
}

fn wgtune_end() {
  wgtune_report(select(wgtune_read, wgtune_write, wgtune_write.z != 0u));
}

fn wgtune_index(site: u32, index: u32, count: u32) -> u32 {
  wgtune_write = select(wgtune_write, vec3u(site, index, count + 1u), (index >= count) & (wgtune_write.z == 0u));
  return index;
}

fn wgtune_isSought(site: u32, index: u32, count: u32) -> bool {
  return (index >= count) & (site >= wgtune_control.firstSite) & (site < wgtune_control.endSite);
}

fn wgtune_isChanged(site: u32, index: u32, count: u32) -> bool {
  let isPast = wgtune_isSought(site, index, count);
  wgtune_read = select(wgtune_read, vec3u(site, index, count + 1u), isPast & (wgtune_read.z == 0u));
  return isPast & (wgtune_control.mode >= ${MODES.high}u) & (wgtune_control.mode <= ${MODES.zero}u);
}

fn wgtune_clamped(site: u32, index: u32, count: u32) -> u32 {
  return select(index, count - 1u, wgtune_isSought(site, index, count) & (wgtune_control.mode == ${MODES.clamped}u));
}

fn wgtune_redirected(site: u32, index: u32, count: u32) -> u32 {
  return select(index, select(0u, count - 1u, wgtune_control.mode == ${MODES.high}u), wgtune_isChanged(site, index, count));
}

fn wgtune_below(index: u32, count: u32) -> u32 {
  return select(index, count - 1u, index >= count);
}
`;
}

/**
 * An entry holds one location's tag, its highest and lowest reader, writer and written value, and its value before the
 * first write. Keeping only extremes makes the record the same in whatever order invocations run. A location's slot and
 * tag together name it exactly, so a full table can miss a race, but never invents one.
 *
 * Drivers inline this at each access, and a software adapter takes long over each atomic. So it has only four.
 */
export function racePrelude(variableCount: number): string {
  return /* wgsl */ `
struct wgtune_Access { site: u32, kind: u32, variable: u32, isStorage: bool }
struct wgtune_Self { workgroup: u32, member: u32, watched: u32, barriers: u32, storageReads: u32, changedReads: u32, reported: u32, written: vec2u }
var<private> wgtune_self: wgtune_Self;

fn wgtune_begin(member: u32, id: vec3u, count: vec3u) {
  let workgroup = id.x + count.x * (id.y + count.y * id.z);
  let fromEnd = count.x * count.y * count.z - 1u - workgroup;
  var watched = 0u;
  if (workgroup < ${WORKGROUPS_PER_END}u) { watched = 1u + workgroup; }
  else if (fromEnd < ${WORKGROUPS_PER_END}u) { watched = ${1 + WORKGROUPS_PER_END}u + fromEnd; }
  wgtune_self = wgtune_Self(workgroup, member, watched, 0u, 0u, 0u, 0u, vec2u());
}

fn wgtune_passBarrier() {
  wgtune_self.barriers++;
  wgtune_self.written = vec2u();
}

fn wgtune_access(given: u32, before: u32, access: wgtune_Access, location: u32) -> u32 {
  var bits = given;
  var report = 0u;
  let entries = wgtune_control.entries;
  let isRecording = wgtune_control.mode == ${MODES.record}u;
  let isEarly = wgtune_control.mode == ${MODES.early}u;
  let isOn = (entries > 0u) & (isRecording | isEarly | (wgtune_control.mode == ${MODES.late}u));
  let isWrite = (access.kind & 1u) == 1u;
  // An invocation always sees its own writes. This errs towards a location being one of those.
  let isAtomic = access.kind >= ${ACCESS.atomicRead}u;
  let ownBit = vec2u(u32(!isAtomic), u32(isAtomic)) << vec2u((location + access.variable) & 31u);
  let seen = wgtune_self.written & ownBit;
  let isUnwritten = (seen.x | seen.y) == 0u;
  wgtune_self.written |= ownBit * u32(isWrite);
  wgtune_self.storageReads += u32(access.isStorage & !isWrite);
  let isAmongWorkgroups = access.isStorage & (isWrite | (wgtune_self.storageReads <= ${MAX_STORAGE_READS}u));
  if (isOn & isRecording) { report = u32((wgtune_self.watched == 0u) | (access.isStorage & !isAmongWorkgroups)); }
  // Level 0 is among the invocations of this workgroup since its last barrier, and level 1 among workgroups.
  for (var level = u32(wgtune_self.watched == 0u); isOn & (level <= u32(isAmongWorkgroups)); level++) {
    let isLocal = level == 0u;
    let table = select(1u + u32(location >= ${START_OF_VARIABLE}u), 0u, isLocal);
    let actor = select(wgtune_self.workgroup, wgtune_self.member, isLocal) + 1u;
    let phase = select(0u, wgtune_self.barriers * ${2 * WORKGROUPS_PER_END}u + wgtune_self.watched - 1u, isLocal);
    let offset = access.variable + ${variableCount}u * phase;
    let slot = (((location * 0x9e3779b9u) >> 16u) + offset) & (entries - 1u);
    let entry = wgtune_control.tables + ${WORDS_PER_ENTRY}u * (table * ${ENTRIES_PER_TABLE}u + wgtune_control.firstEntry + slot);
    var tag = atomicLoad(&wgtune_state[entry]);
    if (isRecording & (tag == 0u) & (offset < entries)) {
      let claim = atomicCompareExchangeWeak(&wgtune_state[entry], 0u, location + 1u);
      tag = select(claim.old_value, location + 1u, claim.exchanged);
    }
    let isOwn = (tag == location + 1u) & (offset < entries);
    report |= u32(isRecording & !isOwn);

    // Each word is raised to what these hold, and they take what it held. Raising a word to 0 only reads it.
    var actors = u32(isRecording) * vec4u(actor, ~actor, actor, ~actor);
    var values = u32(isRecording) * vec4u(bits, ~bits, before, 0u);
    let end = select(0u, select(7u, 2u, isRecording & !isWrite), isOwn);
    for (var word = select(0u, 2u, isRecording & isWrite); word < end; word++) {
      let isInActors = vec4u(word) == vec4u(0u, 1u, 2u, 3u);
      let isInValues = vec4u(word) == vec4u(4u, 5u, 6u, 7u);
      let picked = vec4u(isInActors) * actors + vec4u(isInValues) * values;
      let value = picked.x + picked.y + picked.z + picked.w;
      let held = vec4u(atomicMax(&wgtune_state[entry + 1u + word], value * u32((word != 6u) | (actors.z == 0u))));
      actors = select(actors, held, isInActors);
      values = select(values, held, isInValues);
    }

    let writer = actors.z;
    let hasOtherReader = (actors.x != 0u) & ((actors.x != writer) | (~actors.y != writer));
    let isOthersWrite = (access.kind == ${ACCESS.read}u) & hasOtherReader & (actor != writer);
    // Several writers of one value do not race with each other, but do with a reader that is not among them.
    // One of them must have come first, as where each sets a flag that it finds unset.
    let isOutsider = (access.kind == ${ACCESS.read}u) & ((actor > writer) | (actor < ~actors.w) | (isLocal & isUnwritten & (actor != ~actors.w)));
    let isAmongWriters = (values.x != ~values.y) | isOutsider;
    let isEarlyLoad = (access.kind == ${ACCESS.readOfUpdated}u) & isUnwritten;
    let isOfUpdates = access.kind >= ${ACCESS.readOfUpdated}u;
    let isRace = select(select(isOthersWrite, isAmongWriters, writer != ~actors.w), isEarlyLoad, isOfUpdates);
    if (!isRecording & isOwn & isRace & (writer != 0u) & (wgtune_self.changedReads < ${MAX_CHANGED_READS}u)) {
      let other = select(select(values.x, bits, isOfUpdates), select(values.z, ~values.y, isWrite), isEarly);
      report = select(report | u32(report == 0u), ~access.site, other != bits);
      wgtune_self.changedReads += u32(!isWrite & (other != bits));
      bits = other;
    }
  }
  if (report > wgtune_self.reported) {
    wgtune_self.reported = report;
    atomicMax(&wgtune_state[select(${HEADER.race}u, ${HEADER.wasSampled}u, isRecording)], report);
  }
  return bits;
}
`;
}
