import type { Slots } from '../../formula/operators.js';
import { invalid } from '../../spec/invalid.js';
import { LIMITS } from '../../spec/limits.js';
import type { DispatchPlan } from './dispatch-plan.js';

/** One launch of a dispatch that is no group. */
export interface UnrolledLaunch {
  dispatch: DispatchPlan;
  /** The values of the repetitions around it, outermost first. */
  repetitions: number[];
}

/** A config's launches, in order. Those past `mostRepeats` in any loop count towards the limit, but are left out. */
export function unroll(
  dispatches: DispatchPlan[],
  slots: Slots,
  mostRepeats: number,
  pointer: string,
): UnrolledLaunch[] {
  const unrolled: UnrolledLaunch[] = [];
  let total = 0;
  const charge = (launches: number): void => {
    total += launches;
    if (total > LIMITS.launches)
      throw invalid(pointer, `With their repeats these are ${total} or more; the limit is ${LIMITS.launches}.`);
  };
  const visit = (dispatch: DispatchPlan, outer: number[], isKept: boolean): void => {
    const { members, repeat } = dispatch;
    const count = dispatch.count(repeat && outer.length > 0 ? [...slots, ...outer] : slots);
    if (!members) charge(count);
    const kept = isKept ? Math.min(count, mostRepeats) : 0;
    for (let repetition = 0; repetition < (members ? count : kept); repetition++) {
      const repetitions = repeat ? [...outer, repetition] : outer;
      if (!members) {
        unrolled.push({ dispatch, repetitions });
        continue;
      }
      const before = total;
      for (const member of members) visit(member, repetitions, repetition < kept);
      // Or loops of empty rounds could go on for billions of them.
      if (total === before) charge(1);
    }
  };
  for (const dispatch of dispatches) visit(dispatch, [], true);
  return unrolled;
}
