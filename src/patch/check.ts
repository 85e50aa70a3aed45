import { checkFormat } from '../apply/format.js';
import { shapeChecker } from '../spec/check-shape.js';
import { Patch } from './schema.js';

const faultsOf = shapeChecker(Patch);

/** Gives a value back as a patch, or throws with the place of each fault. */
export function checkPatch(value: unknown): Patch {
  checkFormat(value);
  const faults = faultsOf(value).map(({ pointer, message }) => `${pointer}: ${message}`);
  if (faults.length > 0) throw new TypeError(['This patch is damaged.', ...faults].join('\n'));
  return value as Patch;
}
