import { expect } from 'vitest';

export const COUNT = 300;
export const SEED = 1;

export function expectSound({ accepted, refused, faults }): void {
  expect(faults.map(({ index, cause }) => `Mutation ${index}: ${cause}`)).toEqual([]);
  // Mutations that all went one way would show little.
  expect(Math.min(accepted, refused)).toBeGreaterThan(COUNT / 50);
}
