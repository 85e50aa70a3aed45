import type { History } from '../history.js';
import { candidateOf } from '../results/case-results.js';
import { type Candidate, keyOf } from '../results/ranking.js';
import type { CaseTrials } from '../trials/case-trials.js';

/** The configs of an identical earlier search, in its order. Going the same way again is what lets all be reused. */
export async function earlierSearch(
  { plan, reuseKeys }: CaseTrials,
  history: History,
): Promise<{ candidates: Candidate[]; hadSameBudget: boolean }> {
  const earlier = plan.spec.reuse ? await history.sameSearch(reuseKeys.searchKey) : undefined;
  const candidates = earlier?.configs.flatMap((config) => candidateOf(plan, config) ?? []) ?? [];
  return {
    candidates: [...new Map(candidates.map((candidate) => [keyOf(candidate), candidate])).values()],
    // What a clearing has left is only a good place to start.
    hadSameBudget: earlier?.budget === reuseKeys.budget && earlier.isWhole,
  };
}

/** The last job's baseline, where it can be reused. Trials that were checked against another baseline cannot be. */
export async function earlierBaseline(trials: CaseTrials, history: History): Promise<Candidate[]> {
  const { plan, device } = trials;
  const { name, problem, reuse } = plan.spec;
  if (plan.verification !== 'baseline' || !reuse) return [];
  const [earlier] = await history.nearestWinners({ name, part: plan.part, problem }, device.name, 1);
  const [trial] = earlier ? await history.trialsOf(earlier, 'first-ok', 1) : [];
  const candidate = trial && candidateOf(plan, trial);
  return candidate && (await trials.canReuseAsBaseline(candidate)) ? [candidate] : [];
}
