import { afterEach, expect, test, vi } from 'vitest';
import { readSettings } from '../../src/service/settings.js';

afterEach(() => void vi.unstubAllEnvs());

function read(name: string, text: string): unknown {
  vi.stubEnv(name, text);
  return readSettings()[name];
}

test.each([
  ['PORT', '', 8080],
  ['PORT', '0', 0],
  ['WGTUNE_KEEP_TRIALS_DAYS', '1.5', 1.5],
  ['WGTUNE_MAX_QUEUED_JOBS', 'Infinity', Infinity],
  ['WGTUNE_OPEN_TO_NETWORK', 'false', false],
  ['WGTUNE_OPEN_TO_NETWORK', 'true', true],
  ['WGTUNE_API_KEYS', '0123', '0123'],
  ['NO_SETTING', 'x', undefined],
])('%s of "%s" is %s', (name, text, value) => {
  expect(read(name, text)).toBe(value);
});

test.each([
  ['PORT', '1.5', 'integer'],
  ['PORT', '-1', '>= 0'],
  ['PORT', '65536', '<= 65535'],
  ['WGTUNE_KEEP_TRIALS_DAYS', '0', '> 0'],
  ['WGTUNE_OPEN_TO_NETWORK', '1', 'boolean'],
  ['WGTUNE_TIMER', 'cpu', 'one of auto, wall-clock'],
])('%s of "%s" must be %s', (name, text, rule) => {
  expect(() => read(name, text)).toThrow(`${name} is "${text}", but must be ${rule}.`);
});
