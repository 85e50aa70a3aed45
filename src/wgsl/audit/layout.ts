// What an instrumented shader and its host agree on.

/**
 * `record` notes accesses and changes nothing. `high`, `low` and `zero` give reads past the end a large value, a small one
 * and zero, and `clamped` gives them the last element.
 * `early` and `late` give each race that was recorded one outcome and the other.
 */
export const MODES = { record: 0, high: 1, low: 2, zero: 3, clamped: 4, early: 5, late: 6 } as const;
export type Mode = keyof typeof MODES;

/** The start of a control, which is set for each run. Only reads at the `sites` from one to before another count. */
export function runControl(mode: Mode, [firstSite, endSite]: [number, number]): number[] {
  return [MODES[mode], firstSite, endSite];
}

/**
 * A whole control, with a dispatch's own `entries` in each table. With none, its races are not watched. `siteCount` is
 * over all the shaders that share the state, and says where its tables start.
 */
export function control(siteCount: number, firstEntry: number, entries: number): number[] {
  return [...runControl('record', [0, siteCount]), firstEntry, entries, reportWords(siteCount), 0, 0];
}

/** The first words of the state. Each site's two words follow, and then the table of accesses. */
export const HEADER = {
  /** Not every access was recorded. */
  wasSampled: 0,
  /** 1 where there is a race. Where one was given another outcome than it had, the complement of its first site. */
  race: 1,
  /** Some location was written by one invocation or workgroup and used by another, which any race needs. */
  isContested: 2,
  words: 3,
};

/** The complement of the lowest index past the end, and one more than the length. */
export const WORDS_PER_SITE = 2;

/** A table for races within a workgroup, and two for those between workgroups: on a variable's start, and on its rest. */
export const TABLES = 3;
export const ENTRIES_PER_TABLE = 2 ** 16;
export const WORDS_PER_ENTRY = 8;

export function reportWords(siteCount: number): number {
  return HEADER.words + siteCount * WORDS_PER_SITE;
}

export function siteOffset(site: number): number {
  return reportWords(site);
}
