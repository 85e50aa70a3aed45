import { expect, test } from 'vitest';
import { postMutations } from '../fuzz/jobs.mjs';
import { ownApp } from '../support/app.js';
import { engine, SQUARE, squares } from '../support/jobs.js';
import { COUNT, expectSound, SEED } from '../support/mutations.js';
import { problemOf } from '../support/replies.js';

test('mutated jobs are accepted or refused, and never fail the service', async () => {
  const { url } = await ownApp();
  expectSound(await postMutations(url, COUNT, SEED));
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
