import { type Static, type TObject, Type } from '@sinclair/typebox';
import { below, invalid } from '../spec/invalid.js';
import { LIMITS } from '../spec/limits.js';
import type { Clock } from './clock.js';
import type { LoopResult } from './loop.js';
import type { SlotTimer } from './slot-timer.js';
import type { Statistic } from './statistics.js';

/** A named timing strategy: the fields that it adds to a job's `timing`, and when it has sampled enough. */
export interface StoppingRule<Fields extends TObject = TObject> {
  fields: Fields;
  defaults: Static<Fields> & { statistic: Statistic };
  /** Where some defaults depend on the fields that were given. */
  resolve?(given: Partial<Static<Fields>>): Static<Fields>;
  /** Throws where fields contradict each other. */
  check?(timing: Static<Fields> & { timeoutSeconds: number }, pointer: string): void;
  sample(timer: SlotTimer, timing: Static<Fields>, clock: Clock): Promise<LoopResult>;
}

export function Count(minimum: number, description: string) {
  return Type.Integer({ minimum, maximum: LIMITS.iterations, description });
}

export function checkOrder<K extends string>(
  fields: Record<NoInfer<K>, number>,
  lower: K,
  upper: K,
  pointer: string,
): void {
  if (fields[upper] >= fields[lower]) return;
  const message = `${upper} (${fields[upper]}) is under ${lower} (${fields[lower]}). Raise ${upper}, or lower ${lower}.`;
  throw invalid(below(pointer, upper), message);
}
