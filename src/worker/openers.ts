import { TrialFault } from '../spec/faults.js';
import { trialsOf } from '../store/results/winners.js';
import type { Store } from '../store/store.js';
import { entrantOf } from './case-ledger.js';
import type { CaseContext } from './context.js';
import type { Entrant } from './standings.js';

const PAGE = 1000;

/** The configs of an identical earlier search, in its order. Going the same way again is what lets all be reused. */
export async function earlierCourse(
  { plan, reuse }: CaseContext,
  store: Store,
): Promise<{ course: Entrant[]; hadSameBudget: boolean }> {
  const earlier = plan.spec.reuse && (await store.winners.ofSameSearch(reuse.searchKey));
  const course: Entrant[] = [];
  for (let cursor: string | undefined; earlier; ) {
    const { items, nextCursor } = await store.trials.list(trialsOf(earlier), 'order', { limit: PAGE, cursor });
    course.push(...items.flatMap((trial) => entrantOf(plan, trial) ?? []));
    if (!nextCursor) break;
    cursor = nextCursor;
  }
  // Asked after the reading, in case the clearing began meanwhile. What it leaves is only a good place to start.
  const hadSameBudget = !!earlier && earlier.budget === reuse.budget && (await store.jobs.hasAllTrials(earlier.jobId));
  return { course, hadSameBudget };
}

/** The last job's baseline, where it can be reused. Trials that were checked against another baseline cannot be. */
export async function earlierBaseline({ plan, bench, reuse }: CaseContext, store: Store): Promise<Entrant[]> {
  const { name, problem } = plan.spec;
  if (plan.verification !== 'baseline' || !plan.spec.reuse) return [];
  const [earlier] = await store.winners.nearest({ name, part: plan.part }, problem, [bench.device.name], 1);
  const [trial] = earlier
    ? (await store.trials.list({ ...trialsOf(earlier), status: 'ok' }, 'order', { limit: 1 })).items
    : [];
  const entrant = trial && entrantOf(plan, trial);
  if (!entrant) return [];
  try {
    const config = entrant.engine.kernel.plan(entrant.point, bench.device.limits);
    return (await reuse.find(reuse.keyOf(entrant.engine, config, config))) ? [entrant] : [];
  } catch (error) {
    if (error instanceof TrialFault) return [];
    throw error;
  }
}
