import type { Trial, Value } from '../api.js';

/** A parameter's values in order, gathered into a bounded number of levels. */
export interface Axis {
  name: string;
  labels: string[];
  levelOf: (trial: Trial) => number;
}

const NATURAL_ORDER = new Intl.Collator('en', { numeric: true });

export function compareValues(left: Value, right: Value): number {
  if (typeof left === 'number' && typeof right === 'number') return left - right;
  return NATURAL_ORDER.compare(String(left), String(right));
}

/** A parameter may be called `constructor`, which another engine's config would only inherit. */
export function valueIn({ config }: Trial, name: string): Value | undefined {
  const value = config[name];
  return typeof value === 'function' || typeof value === 'object' ? undefined : value;
}

/** All the configs of an engine have the same names, so its first stands for the rest. */
export function parameterNames(trials: Trial[]): string[] {
  const firsts = new Map<string, Trial>();
  for (const trial of trials) if (!firsts.has(trial.engine)) firsts.set(trial.engine, trial);
  return [...new Set([...firsts.values()].flatMap(({ config }) => Object.keys(config)))];
}

/** Neighbouring values share a level where there are more than `maxLevels`. The trials are one engine's. */
export function axisOf(trials: Trial[], name: string, maxLevels: number): Axis {
  const seen = new Set<Value>();
  for (const { config } of trials) seen.add(config[name] as Value);
  const values = [...seen].sort(compareValues);
  const perLevel = Math.ceil(values.length / maxLevels);
  const levels = new Map(values.map((value, index) => [value, Math.floor(index / perLevel)]));
  const labels: string[] = [];
  for (let first = 0; first < values.length; first += perLevel) {
    const last = Math.min(first + perLevel, values.length) - 1;
    labels.push(first === last ? String(values[first]) : `${values[first]}–${values[last]}`);
  }
  return { name, labels, levelOf: ({ config }) => levels.get(config[name] as Value) ?? 0 };
}
