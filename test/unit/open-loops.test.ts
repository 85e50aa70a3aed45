import { expect, test } from 'vitest';
import { hasOpenLoop } from '../../src/wgsl/flow/open-loops.js';
import { parseLeniently } from '../../src/wgsl/syntax/parse.js';

test.each([
  ['for (var i = 0; i < n; i++) { if (a[i] > 0) { break; } }', false],
  ['for (i = 0; n > i; i = i + 2) { i += 1; }', false],
  ['while ((s > 0) && a[s] != 0) { s >>= 1; }', false],
  ['for (var i = 0; i < n; i = u32(a[i])) {}', true],
  ['for (var i = 0; i < n; i++) { if (a[i] < 0) { i = skip(i); } }', true],
  ['while (top > 0) { top--; if (a[top] > 0) { top++; } }', true],
  ['while (a[i] < key) { i++; }', true],
  ['while (i < n || a[i] > 0) { i++; }', true],
  ['for (var i = 0; i < n; i++) { loop { if (a[i] > 0) { break; } } }', true],
])('%s may owe its end to the data: %s', (loop, isOpen) => {
  expect(hasOpenLoop(parseLeniently(`fn f() { ${loop} }`))).toBe(isOpen);
});
