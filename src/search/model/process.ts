import { covariance, distance, dot, type Input, type Kernel, SELF_COVARIANCE } from './kernel.js';

/** How one config relates to those in a process. It is extended as the process grows, and never computed again. */
export interface Projection {
  input: Input;
  /** Its covariances with them, solved against the Cholesky factor. */
  loadings: number[];
  /** What they leave unexplained of it. */
  variance: number;
}

/** Rounding can take a variance below zero. */
const MIN_VARIANCE = 1e-9;

export function projectionOf(input: Input): Projection {
  return { input, loadings: [], variance: SELF_COVARIANCE };
}

/** A Gaussian process that grows by one config at a time. Targets are kept apart, as each result rescales them all. */
export class Process {
  private readonly inputs: Input[] = [];
  /** The rows of the covariance matrix's lower Cholesky factor. */
  private readonly factor: number[][] = [];

  constructor(private readonly kernel: Kernel) {}

  add(input: Input): void {
    const { loadings, variance } = this.update(projectionOf(input));
    loadings.push(Math.sqrt(variance + this.kernel.noise));
    this.factor.push(loadings);
    this.inputs.push(input);
  }

  update(projection: Projection): Projection {
    const { input, loadings } = projection;
    for (let index = loadings.length; index < this.factor.length; index++) {
      const row = this.factor[index] as number[];
      const shared = covariance(distance(this.kernel.weights, input, this.inputs[index] as Input));
      const loading = (shared - dot(row, loadings, index)) / (row[index] as number);
      loadings.push(loading);
      projection.variance = Math.max(MIN_VARIANCE, projection.variance - loading * loading);
    }
    return projection;
  }

  /**
   * How far each target is from what those before it predict. Their dot product with loadings is a prediction.
   * A missing target is taken to be as predicted, which steers a batch away from configs that are under way.
   */
  surprises(targets: readonly (number | undefined)[]): number[] {
    const solved: number[] = [];
    for (const [index, row] of this.factor.entries()) {
      const target = targets[index];
      solved.push(target === undefined ? 0 : (target - dot(row, solved, index)) / (row[index] as number));
    }
    return solved;
  }

  /** Predicts from `surprises` without a variance, in linear rather than quadratic time. */
  predictor(surprises: readonly number[]): (input: Input) => number {
    const pulls = this.pulls(surprises, this.inverseColumns());
    const { weights } = this.kernel;
    return (input) =>
      pulls.reduce(
        (total, pull, index) => total + pull * covariance(distance(weights, input, this.inputs[index] as Input)),
        0,
      );
  }

  /** The targets, solved against the whole covariance matrix. */
  pulls(surprises: readonly number[], inverseColumns: readonly number[][]): number[] {
    const reversed = surprises.toReversed();
    return inverseColumns.map((column) => dot(column, reversed, column.length));
  }

  /** The inverse of the factor by columns, each from the last row up to the diagonal. */
  inverseColumns(): number[][] {
    return this.factor.map((_, column) => {
      const solved: number[] = [];
      for (let index = column; index < this.factor.length; index++) {
        const row = this.factor[index] as number[];
        let rest = index === column ? 1 : 0;
        for (let done = 0; done < solved.length; done++)
          rest -= (row[column + done] as number) * (solved[done] as number);
        solved.push(rest / (row[index] as number));
      }
      return solved.reverse();
    });
  }
}
