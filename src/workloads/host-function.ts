import type { Static, TObject } from '@sinclair/typebox';
import type { ScalarArray } from '../data/scalars.js';

// Any job can call these, so each bounds its own work. An error that one throws fails the trial or the job.

export interface HostFill<Arguments extends TObject = TObject> {
  arguments: Arguments;
  fill(values: Static<Arguments>, target: ArrayBuffer): void;
}

export interface CheckContext {
  /** The size of the output, in 32-bit words. */
  words: number;
  /** A buffer's contents before the run. */
  input(buffer: string): ScalarArray;
}

export interface HostCheck<Arguments extends TObject = TObject> {
  arguments: Arguments;
  /** Called once for each set of values, and not while holding the device. */
  prepare(values: Static<Arguments>, context: CheckContext): SampledCheck;
  /** How fast the host makes the same output. */
  bytesPerSecond?(values: Static<Arguments>): number;
}

export interface HostMismatch {
  index: number;
  got: number;
  want: number;
  mismatches: number;
  message?: string;
}

export interface SampledCheck {
  /** The words of the output to read. */
  wordIndices: Uint32Array;
  /** Called while holding the device, so it is quick. */
  verify(words: Uint32Array): HostMismatch | undefined;
}
