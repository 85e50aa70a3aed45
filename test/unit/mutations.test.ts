import { test } from 'vitest';
import { fuzzReader, READERS } from '../fuzz/readers.mjs';
import { COUNT, expectSound, SEED } from '../support/mutations.js';

test.each(Object.keys(READERS))('the %s reader reads or refuses mutated text', (name) => {
  expectSound(fuzzReader(READERS[name], COUNT, SEED));
});
