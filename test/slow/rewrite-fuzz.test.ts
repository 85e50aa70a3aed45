import { expect, test } from 'vitest';
import { BINDINGS } from '../fuzz/kernels/program.mjs';
import { compareKernels, seeds } from '../fuzz/kernels.mjs';

const KERNELS = 300;
const BUSY_MACHINE_MS = 600_000;

test('random kernels give the same bits when rewritten', { timeout: BUSY_MACHINE_MS }, async () => {
  const { faults, paths } = await compareKernels(seeds(1, KERNELS));
  console.table(paths);
  expect(faults).toEqual([]);
  // It could otherwise pass by refusing.
  expect(paths['wrote output']).toBeGreaterThan(0.8 * KERNELS);
  for (const [path, count] of Object.entries(paths)) expect(count, path).toBeGreaterThan(0.03 * KERNELS);
});

const HEAD = '@compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u)';
const SUM = 'var sum = 0u; for (var k = 0u; k < params.n; k++) { sum += a[k]; }';
const guards = Array.from({ length: 140 }, (_, index) => `if (k == ${index + 3}) { continue; }`).join('\n');

const AWKWARD = {
  'a uniform in parentheses, straight after a keyword': [
    { specialise: 'all' },
    `fn taps() -> u32 { return(params.m); }
    ${HEAD} { switch(params.m) { case 1: { out[id.x] = 5; } default: { out[id.x] = taps(); } } }`,
  ],
  'functions with no space between them': [
    { specialise: 'all' },
    `fn total() -> u32 { ${SUM} return sum; }${HEAD} { out[id.x] = total(); }`,
  ],
  'an argument whose copies would read as a template list': [
    { merge_x: 2 },
    `fn total(flag: bool) -> u32 { ${SUM} return sum + u32(flag); }
    ${HEAD} { let i = id.x; let n = params.n; out[i] = total(i > 9 || i < n); }`,
  ],
  'locals that hide types': [
    { merge_x: 2 },
    `fn cellOf(i: u32, array: u32) -> Cell { ${SUM} let cell = Cell(sum + i, vec2(array)); let Cell = 1; return cell; }
    ${HEAD} { let vec2u = params.m; let pair = id.xy; out[id.x] = cellOf(pair.x, vec2u).count; }`,
  ],
  'a loop of no trips, with the only use of a binding': [
    { unroll: 2 },
    `${HEAD} { ${SUM} for (var k = 0; k < 0; k++) { sum += b.head; } out[id.x] = sum; }`,
  ],
  'more guards than blocks may nest': [
    { merge_x: 2 },
    `${HEAD} { var sum = id.x; for (var k = 0u; k < params.n; k++) { ${guards} sum += a[k]; } out[id.x] = sum; }`,
  ],
  'a helper with a loop that changes its caller, where its result is assigned or returned': [
    { merge_x: 4 },
    `fn next(seed: ptr<function, u32>) -> u32 { ${SUM} *seed = *seed * 5 + sum; return *seed >> 1; }
    fn draw(seed: ptr<function, u32>) -> u32 { return next(seed); }
    ${HEAD} { var seed = id.x; var last = 0u; last = draw(&seed); seed = draw(&seed); out[id.x] = seed ^ last; }`,
  ],
  'a helper with a loop that changes what its expression has read before it': [
    { merge_x: 2 },
    `fn next(seed: ptr<function, u32>) -> u32 { ${SUM} *seed = *seed * 5 + sum + 1; return *seed >> 1; }
    ${HEAD} { var seed = id.x; let both = seed + next(&seed); let third = next(&seed) / 3; out[id.x] = both ^ third; }`,
  ],
};

test.each(Object.entries(AWKWARD))('%s', async (_, [config, code]) => {
  const { faults, paths } = await compareKernels([
    { seed: 1, config, program: { code: BINDINGS + code, size: [8], axes: 1, isFlat: true } },
  ]);
  expect(faults).toEqual([]);
  expect(paths).toMatchObject({ rewritten: 1, 'wrote output': 1 });
});
