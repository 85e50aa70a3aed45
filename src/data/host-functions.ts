import { invalid } from '../spec/invalid.js';
import type { Config } from '../spec/schema.js';
import { own } from '../util/collections.js';
import { messageOf } from '../util/errors.js';
import type { Source } from './contents.js';
import type { ScalarArray } from './scalars.js';

export type HostSource = Source & { kind: 'host' };

/** The fills and checks that run on the CPU, by name. */
export interface HostFunctions {
  fills: Record<string, HostFill>;
  checks: Record<string, HostCheck>;
}

export interface HostFill<Arguments extends Config = Config> {
  fill(values: Arguments, target: ArrayBuffer): void;
}

export interface HostCheck<Arguments extends Config = Config> {
  /** Called once for each set of values, and not while holding the device. */
  prepare(values: Arguments, context: CheckContext): SampledCheck;
  /** How fast the host makes the same output. */
  bytesPerSecond?(values: Arguments): number;
}

export interface CheckContext {
  /** The size of the output, in 32-bit words. */
  words: number;
  /** A buffer's contents before the run. */
  input(buffer: string): ScalarArray;
}

export interface HostMismatch {
  index: number;
  got: number;
  want: number;
  mismatches: number;
  /** The largest absolute error among them. */
  maxError: number;
  message?: string;
}

export interface SampledCheck {
  /** The words of the output to read. */
  wordIndices: Uint32Array;
  /** Called while holding the device, so it is quick. */
  verify(words: Uint32Array): HostMismatch | undefined;
}

/** Hands `call` the function that a source names, and blames the job for whatever it throws. */
export function callHost<F, T>(source: HostSource, functions: Record<string, F>, call: (called: F) => T): T {
  try {
    const called = own(functions, source.function);
    if (!called) throw new Error('this host does not have it.');
    return call(called);
  } catch (error) {
    throw invalid(source.pointer, `The host function ${source.function} failed: ${messageOf(error)}`);
  }
}
