import { expect, test } from 'vitest';
import { postMutations } from '../fuzz/jobs.mjs';
import { fuzzReader, READERS } from '../fuzz/readers.mjs';
import { ownApp } from '../support/app.js';
import { engine, SQUARE, squares } from '../support/jobs.js';
import { problemOf } from '../support/replies.js';

const COUNT = 300;
const SEED = 1;

function expectSound({ accepted, refused, faults }): void {
  expect(faults.map(({ index, cause }) => `Mutation ${index}: ${cause}`)).toEqual([]);
  // Mutations that all went one way would show little.
  expect(Math.min(accepted, refused)).toBeGreaterThan(COUNT / 50);
}

test('mutated jobs are accepted or refused, and never fail the service', async () => {
  const { url } = await ownApp();
  expectSound(await postMutations(url, COUNT, SEED));
});

test.each(Object.keys(READERS))('the %s reader reads or refuses mutated text', (name) => {
  expectSound(fuzzReader(READERS[name], COUNT, SEED));
});

test('short sources that fill in to long ones are bounded over all parts', async () => {
  const app = await ownApp();
  const engines = [engine('long', `{{for j in 0..2000}}${' '.repeat(1000)}{{end}}${SQUARE}`)];
  const inParts = (names: string) =>
    squares({ engines: undefined, parts: [...names].map((name) => ({ name, engines })) });
  await app.post(inParts('abcd'));
  expect(problemOf(await app.send(inParts('abcde')), 400).errors).toEqual([
    { pointer: '/parts/4/engines', message: expect.stringContaining("the job's sources are over") },
  ]);
});
