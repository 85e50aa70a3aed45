import { halfValues } from '../../data/half.js';
import type { CheckContext, HostCheck, HostMismatch, SampledCheck } from '../../data/host-functions.js';
import type { ScalarArray } from '../../data/scalars.js';
import { clamp, range } from '../../util/collections.js';
import { Random } from '../../util/random.js';
import type { Shape } from './shape.js';
import { storageOf } from './storage.js';

/** An element passes within `sum * (|alpha| |A| |B| + |beta| |C|) + result * |C'| + floor`. */
const BOUNDS = {
  // MIOpenGEMM's bound. The floor allows for subnormals that a device flushes.
  f32: { sum: 1e-6, result: 0, floor: 2 ** -120, largest: 3.4e38 },
  // Sums are in f32, which matrix units truncate. The result is rounded once, and a device may flush subnormals.
  f16: { sum: 4e-6, result: 2 ** -10, floor: 2 ** -13, largest: 65_504 },
};
/** A tenth of a second's work. */
const EVERY_ELEMENT = { products: 2 ** 26, words: 2 ** 20 };
const SAMPLE = { products: 2 ** 22, least: 32, most: 4096 };

/** Checks the buffers `a`, `b` and `c` against a reference in doubles. Padding must hold what it held. */
export const gemmCheck: HostCheck<Shape> = { prepare };

function prepare(shape: Shape, { words, input }: CheckContext): SampledCheck {
  const perWord = shape.type === 'f16' ? 2 : 1;
  const { lines, width } = storageOf(shape).ldc;
  const length = lines * shape.ldc;
  if (Math.ceil(length / perWord) !== words) throw new Error(`c must have ${length} elements.`);
  const isCheap = shape.m * shape.n * shape.k <= EVERY_ELEMENT.products && words <= EVERY_ELEMENT.words;
  const wordIndices = Uint32Array.from(isCheap ? range(words) : sampleWords(shape, perWord));
  const indexAt = (position: number): number =>
    (wordIndices[Math.floor(position / perWord)] as number) * perWord + (position % perWord);

  const before = shape.beta !== 0 || shape.ldc > width ? input('c') : undefined;
  const reference = referenceFor(shape, input('a'), input('b'));
  const [want, bound] = [
    new Float64Array(wordIndices.length * perWord),
    new Float64Array(wordIndices.length * perWord),
  ];
  for (let position = 0; position < want.length; position++) {
    const index = indexAt(position);
    const held = before?.[index] ?? 0;
    const isElement = index < length && index % shape.ldc < width;
    [want[position], bound[position]] = isElement
      ? reference(Math.floor(index / shape.ldc), index % shape.ldc, held)
      : [held, 0];
  }

  const verify = (picked: Uint32Array): HostMismatch | undefined => {
    const values = perWord === 2 ? halfValues(new Uint16Array(picked.buffer)) : new Float32Array(picked.buffer);
    let first: HostMismatch | undefined;
    for (let position = 0; position < want.length; position++) {
      const [got, wanted] = [values[position] as number, want[position] as number];
      if (Math.abs(got - wanted) <= (bound[position] as number) || Object.is(got, wanted)) continue;
      first ??= { index: indexAt(position), got, want: wanted, mismatches: 0, maxError: 0 };
      first.mismatches++;
      first.maxError = Math.max(first.maxError, Math.abs(got - wanted));
    }
    return first;
  };
  return { wordIndices, verify };
}

/** Gives the right value of the element at a place in a line of C, and how far off it may be. */
function referenceFor(
  shape: Shape,
  a: ScalarArray,
  b: ScalarArray,
): (line: number, place: number, held: number) => [number, number] {
  const { k, alpha, beta, lda, ldb } = shape;
  const stored = storageOf(shape);
  if (a.length < stored.lda.lines * lda || b.length < stored.ldb.lines * ldb) throw new Error('a or b is too short.');
  const [aRowStep, aDepthStep] = stored.lda.linesAreRows ? [lda, 1] : [1, lda];
  const [bDepthStep, bColumnStep] = stored.ldb.linesAreRows ? [ldb, 1] : [1, ldb];
  const bounds = BOUNDS[shape.type];
  return (line, place, held) => {
    const [row, column] = stored.ldc.linesAreRows ? [line, place] : [place, line];
    let [sum, magnitude] = [0, 0];
    for (let depth = 0, left = row * aRowStep, right = column * bColumnStep; depth < k; depth++) {
      const product = (a[left + depth * aDepthStep] as number) * (b[right + depth * bDepthStep] as number);
      sum += product;
      magnitude += Math.abs(product);
    }
    const kept = beta === 0 ? 0 : beta * held;
    const value = alpha * sum + kept;
    // WGSL leaves open what an overflow gives.
    if (Math.abs(value) > bounds.largest) return [value, Number.POSITIVE_INFINITY];
    return [
      value,
      bounds.sum * (Math.abs(alpha) * magnitude + Math.abs(kept)) + bounds.result * Math.abs(value) + bounds.floor,
    ];
  };
}

/** Half of the sample lies on the edges of C and in its padding, where tiles go wrong. */
function sampleWords(shape: Shape, perWord: number): number[] {
  const { lines, width } = storageOf(shape).ldc;
  const random = new Random(shape.m + shape.n + shape.k);
  const count = clamp(Math.floor(SAMPLE.products / shape.k), SAMPLE.least, SAMPLE.most);
  const corners = [0, lines - 1].flatMap((line) => [0, width - 1].map((place) => line * shape.ldc + place));
  const drawn = range(count).map((draw) => {
    const line = [0, lines - 1][draw % 8] ?? random.below(lines);
    const place =
      [undefined, undefined, width - 1, Math.min(shape.ldc - 1, width + random.below(4))][draw % 8] ??
      random.below(width);
    return line * shape.ldc + place;
  });
  return [...new Set([...corners, ...drawn].map((index) => Math.floor(index / perWord)))].sort(
    (left, right) => left - right,
  );
}
