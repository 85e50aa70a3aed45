import { FormatRegistry, type Static, type TSchema } from '@sinclair/typebox';
import type { Response } from 'supertest';
import { expect } from 'vitest';
import { shapeChecker } from '../../src/spec/check-shape.js';
import type { Job } from '../../src/spec/results/job.js';
import { Problem } from '../../src/spec/results/replies.js';
import type { Trial } from '../../src/spec/results/trial.js';

FormatRegistry.Set('date-time', (text) => !Number.isNaN(Date.parse(text)));

/** JSON turns a NaN into null, so this also shows that none reached the API. */
export function valid<T extends TSchema>(schema: T, value: unknown): Static<T> {
  expect(shapeChecker(schema)(value), JSON.stringify(value)).toEqual([]);
  return value;
}

export function problemOf(response: Response, status: number): Problem {
  expect(response.status, response.text).toBe(status);
  expect(response.type).toBe('application/problem+json');
  expect(response.body.status).toBe(status);
  return valid(Problem, response.body);
}

export function warningCodes({ warnings }: Job): string[] {
  return warnings.map(({ code }) => code);
}

/** Counts trials by "engine status". */
export function tally(trials: readonly Trial[]): Record<string, number> {
  const counts: Record<string, number> = {};
  for (const key of trials.map(({ engine, status }) => `${engine} ${status}`)) counts[key] = (counts[key] ?? 0) + 1;
  return counts;
}

export function trialOf(trials: readonly Trial[], engine: string): Trial {
  const found = trials.filter((trial) => trial.engine === engine);
  expect(found).toHaveLength(1);
  return found[0] as Trial;
}

/** Each trial's status, by its value of one parameter. */
export function statusBy(parameter: string, trials: readonly Trial[]): Record<string, string> {
  return Object.fromEntries(trials.map(({ config, status }) => [config[parameter], status]));
}
