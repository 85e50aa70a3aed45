import type { Trial, Value } from '../api.js';
import { compareValues } from './axis.js';
import { isOk, type OkTrial } from './trial-log.js';

export interface Improvement {
  /** Its place among the trials, from 1. */
  number: number;
  trial: OkTrial;
}

/** The trials that were faster than all before them. */
export function improvementsOf(trials: Trial[]): Improvement[] {
  const improvements: Improvement[] = [];
  let bestMs = Infinity;
  trials.forEach((trial, index) => {
    if (!isOk(trial) || trial.timeMs >= bestMs) return;
    bestMs = trial.timeMs;
    improvements.push({ number: index + 1, trial });
  });
  return improvements;
}

/** The fastest few, without sorting all. */
export function leadersOf(trials: Trial[], count: number): OkTrial[] {
  const leaders: OkTrial[] = [];
  for (const trial of trials) {
    if (!isOk(trial) || trial.timeMs >= (leaders[count - 1]?.timeMs ?? Infinity)) continue;
    leaders.push(trial);
    leaders.sort((left, right) => left.timeMs - right.timeMs).splice(count);
  }
  return leaders;
}

/**
 * The places of `values` in sorted order. Missing values come last either way, and equal ones keep their order.
 * `earlier` is the result for a list that this one extends. It changes only the speed: a nearly sorted list sorts fast.
 */
export function sortedPlaces(values: (Value | undefined)[], isDescending: boolean, earlier: number[] = []): number[] {
  const isNumeric = values.every((value) => value === undefined || typeof value === 'number');
  // Texts are ranked once, so that the large sort compares only numbers.
  const distinct = isNumeric ? [] : [...new Set(values)].filter((value) => value !== undefined).sort(compareValues);
  const ranks = new Map(distinct.map((value, rank) => [value, rank]));
  const keys = new Float64Array(values.length).fill(Number.MAX_VALUE);
  values.forEach((value, place) => {
    if (value !== undefined) keys[place] = (isDescending ? -1 : 1) * ((isNumeric ? value : ranks.get(value)) as number);
  });
  const places = earlier.length <= values.length ? earlier.slice() : [];
  while (places.length < values.length) places.push(places.length);
  return places.sort((left, right) => (keys[left] as number) - (keys[right] as number) || left - right);
}
