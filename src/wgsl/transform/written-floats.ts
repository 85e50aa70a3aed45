import { misplacedFloats } from '../semantics/misplaced-floats.js';
import { parseLeniently } from '../syntax/parse.js';
import type { Module } from '../syntax/tree.js';
import type { Specialised } from './template.js';

/** Each try reads the source again, so beyond this many names they are floats all together or not at all. */
const MOST_TRIED_ALONE = 8;

/**
 * Writes the values in the `wished` slots as floats, but for those that the source needs as integers. Many programs
 * write a size as 512.0 without meaning a float.
 */
export function withFloats(wished: readonly number[], specialise: (floats: number[]) => Specialised): Specialised {
  let work = 0;
  const read = (floats: number[]): Specialised & { module: Module } => {
    const made = specialise(floats);
    work += made.work;
    return { ...made, module: made.module ?? parseLeniently(made.code.text) };
  };
  let [kept, best] = [[] as number[], read([])];
  const accepts = (floats: number[]): boolean => {
    const tried = read(floats);
    if (tried.module.unparsed.length > 0 || misplacedFloats(tried.module) > misplacedFloats(best.module)) return false;
    [kept, best] = [floats, tried];
    return true;
  };
  const used = wished.filter((slot) => best.reached.has(slot));
  if (used.length > 0 && !accepts(used) && used.length > 1 && used.length <= MOST_TRIED_ALONE)
    for (const slot of used) accepts([...kept, slot]);
  return { ...best, work };
}
