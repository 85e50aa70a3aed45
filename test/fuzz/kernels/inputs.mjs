import { SLOTS } from './statements.mjs';

export const IMAGE_WIDTH = 128;
/** By the number of axes: the most invocations along each, but for one workgroup. */
const EXTENTS = [
  [700, 1, 1],
  [50, 36, 1],
  [20, 12, 12],
];

/** Now and then it has workgroups along an axis that the kernel was not tuned with, unless it `isFlat` and would race. */
export function randomGrid(random, { size, axes, isFlat }, isTuned) {
  const counts = EXTENTS[axes - 1].map((extent, axis) => 1 + random.below(Math.ceil(extent / (size[axis] ?? 1))));
  return isTuned || isFlat || axes === 3 || random.next() < 0.8 ? counts.slice(0, axes) : [...counts.slice(0, axes), 2];
}

/**
 * The words of each binding. The outputs have room around the grid, where an invocation beyond it would leave a mark.
 * With `like`, the uniforms and lengths that a kernel can be specialised on are those, but for one at most.
 */
export function randomInputs(random, { size }, grid, like) {
  const extent = [0, 1, 2].map((axis) => (grid[axis] ?? 1) * (size[axis] ?? 1));
  const pitch = extent.map((side) => side + 1);
  const cells = pitch[0] * pitch[1] * pitch[2];
  // With few different values, a thread's lanes often agree.
  const bound = random.pick([2, 8, 2 ** 32, 2 ** 32]);
  const words = (length) => Uint32Array.from({ length }, () => random.below(bound));
  const params = Uint32Array.from({ length: 24 }, () => random.below(8));
  params[2] -= 3;
  new Float32Array(params.buffer)[3] = random.pick([0.5, 1, 2]);
  // The data may be smaller than the grid, or larger.
  params.set(
    extent.map((side) => random.pick([side, side + 5, 1 + random.below(side), Math.max(1, side - 1)])),
    4,
  );
  const a = words(like?.a.length ?? 8 + random.below(200));
  const b = words(like?.b.length ?? 8 + 4 * random.below(40));
  if (like) {
    const changed = random.below(2 * params.length);
    params.set(like.params.map((word, index) => (index === changed ? params[index] : word)));
    [a[0], b[0]] = [like.a[0], like.b[0]];
  }
  params.set(pitch.slice(0, 2), 8);
  const stream = words(1 + random.below(3 * extent[0] * extent[1] * extent[2]));
  const image = new Uint32Array(IMAGE_WIDTH * Math.ceil(cells / IMAGE_WIDTH));
  const out = new Uint32Array(cells * SLOTS).fill(0xdeadbeef);
  return { params, a, b, out, state: words(cells * 4), totals: words(8), stream, image };
}
