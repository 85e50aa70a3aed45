import type { Reals } from './matrix.js';

/** What a computation keeps its sums in, and so rounds them to. */
export type Precision = Float32ArrayConstructor | Float64ArrayConstructor;

/** Arithmetic on the blocks of flat arrays. Each operand is an array and the number of a block in it. */
export class Blocks {
  readonly area: number;
  private readonly work: Reals;

  constructor(
    private readonly size: number,
    precision: Precision,
  ) {
    this.area = size * size;
    this.work = new precision(this.area);
  }

  copy(target: Reals, to: number, source: Reals, from: number): void {
    const { area } = this;
    for (let at = 0; at < area; at++) target[to * area + at] = source[from * area + at] as number;
  }

  largest(source: Reals, block: number): number {
    const { area } = this;
    let most = 0;
    for (let at = 0; at < area; at++) most = Math.max(most, Math.abs(source[block * area + at] as number));
    return most;
  }

  /** Adds `sign * left * right`. The target and `right` have `width` columns: 1 makes them parts of vectors. */
  addProduct(
    target: Reals,
    to: number,
    sign: number,
    left: Reals,
    l: number,
    right: Reals,
    r: number,
    width = this.size,
  ): void {
    const { size } = this;
    for (let y = 0; y < size; y++) {
      const into = (to * size + y) * width;
      for (let k = 0; k < size; k++) {
        const factor = sign * (left[(l * size + y) * size + k] as number);
        const from = (r * size + k) * width;
        for (let x = 0; x < width; x++) (target[into + x] as number) += factor * (right[from + x] as number);
      }
    }
  }

  /** In place, by Gauss-Jordan elimination with row pivoting. A singular block comes out not finite. */
  invert(target: Reals, block: number): void {
    const { size, area, work } = this;
    const inverse = target.subarray(block * area, (block + 1) * area);
    this.copy(work, 0, target, block);
    for (let at = 0; at < area; at++) inverse[at] = at % (size + 1) === 0 ? 1 : 0;
    for (let step = 0; step < size; step++) {
      let best = step;
      for (let y = step + 1; y < size; y++) {
        if (Math.abs(work[y * size + step] as number) > Math.abs(work[best * size + step] as number)) best = y;
      }
      const pivot = work[best * size + step] as number;
      this.raise(work, best, step, pivot);
      this.raise(inverse, best, step, pivot);
      for (let y = 0; y < size; y++) {
        if (y === step) continue;
        const factor = work[y * size + step] as number;
        for (let x = 0; x < size; x++) {
          (work[y * size + x] as number) -= factor * (work[step * size + x] as number);
          (inverse[y * size + x] as number) -= factor * (inverse[step * size + x] as number);
        }
      }
    }
  }

  /** Swaps line `from` into line `to`, divided by the pivot. */
  private raise(block: Reals, from: number, to: number, pivot: number): void {
    const { size } = this;
    for (let x = 0; x < size; x++) {
      const value = (block[from * size + x] as number) / pivot;
      block[from * size + x] = block[to * size + x] as number;
      block[to * size + x] = value;
    }
  }
}
