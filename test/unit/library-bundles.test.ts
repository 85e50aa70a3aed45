import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/util/package.js';

test('the built code reaches TypeBox and Kysely only through their bundles', () => {
  const dist = packagePath('dist');
  const files = readdirSync(dist, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.js'));
  const matching = (pattern: RegExp) => files.filter((file) => pattern.test(readFileSync(join(dist, file), 'utf8')));
  expect(matching(/^(?:import|export) .*'(?:kysely|@sinclair\/typebox)|import\('(?:kysely|@sinclair)/m)).toEqual([]);
  expect(matching(/\/libraries\/kysely\.js';$/m)).toContain(join('store', 'migrate.js'));
});
