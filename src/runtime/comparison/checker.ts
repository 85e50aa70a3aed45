import type { TrialError } from '../../spec/results/trial.js';

/** Checks one output buffer. */
export interface Checker {
  encode(encoder: GPUCommandEncoder): void;
  /**
   * The outcome of the last check that was submitted. It may look at the output again, so await it before the next run.
   * `nansMatch` must be the same in all calls.
   */
  mismatch(options?: { nansMatch?: boolean }): Promise<TrialError | undefined>;
  /** Queues a check that other runs may follow at once. Call what it gives after the submit. Not every checker has one. */
  encodeFirstLook?(encoder: GPUCommandEncoder): () => Promise<Doubt | undefined>;
  /** Sets the output as it now is beside its right contents. */
  survey(): Promise<Survey>;
  destroy(): void;
}

/**
 * A difference in an output that later runs have overwritten. It gives a mismatch unless the difference may be within
 * the final rules. Call it only with the device to itself.
 */
export type Doubt = () => Promise<TrialError | undefined>;

/** Counts of an output's scalars. A host check sees only a sample, and tells only whether any differ. */
export interface Survey {
  name: string;
  differing: number;
  counts?: {
    all: number;
    /** Right floats that are not zero, and those of them that a zero would pass for. */
    nonZero: number;
    tiny: number;
    /** Right infinities that `expect` did not ask for. */
    overflowed: number;
    /** Scalars that hold `MARK` in every byte. */
    marked: number;
  };
}

/** In every byte, it gives a number that hardly any kernel writes. */
export const MARK = 0x7b;
