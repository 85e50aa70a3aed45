import type { Static, TObject } from '@sinclair/typebox';
import type { CheckContext, SampledCheck } from '../data/host-functions.js';

// Any job can call these, so each bounds its own work. An error that one throws fails the trial or the job.

export interface HostFill<Arguments extends TObject = TObject> {
  arguments: Arguments;
  fill(values: Static<Arguments>, target: ArrayBuffer): void;
}

export interface HostCheck<Arguments extends TObject = TObject> {
  arguments: Arguments;
  /** Called once for each set of values, and not while holding the device. */
  prepare(values: Static<Arguments>, context: CheckContext): SampledCheck;
  /** How fast the host makes the same output. */
  bytesPerSecond?(values: Static<Arguments>): number;
}
