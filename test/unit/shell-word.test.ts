import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { shellWord } from '../../src/cli/format.js';

test('a plain path is left as it is', () => {
  expect(shellWord('jobs/größe-2.yaml')).toBe('jobs/größe-2.yaml');
});

test('a shell reads any word back as it was', () => {
  const words = [
    '$(echo a).yaml',
    '`echo b`',
    "it's",
    'a\\b',
    '~',
    '',
    ...fc.sample(fc.string(), { numRuns: 200, seed: 1 }),
  ];
  const printed = execFileSync('sh', ['-c', `printf '%s\\n' ${words.map(shellWord).join(' ')}`], { encoding: 'utf8' });
  expect(printed.split('\n').slice(0, -1)).toEqual(words);
});
