import { MAX_FINALISTS, mightWin } from '../../timing/finals.js';
import { leaderCount } from '../../timing/refining.js';
import { at, sum } from '../../util/collections.js';
import { isEligible, type Ranking, type TimedCandidate } from '../results/ranking.js';

/** A kernel this slow is sampled in the finals, but not before them as well. */
const TOO_SLOW_TO_REFINE_MS = 250;
/** The least that timing a config again runs it: a check and three samples. */
const LEAST_RUNS = 4;
/** A job with `maxSeconds` spends about this much more on each stage after its search. */
const OVERTIME = { share: 0.15, leastMs: 500 };
/** A screened time can be off by a few percent. */
const CLOSE_BEHIND = 1.06;

function contendersIn({ ranked, leader }: Ranking): TimedCandidate[] {
  if (!leader) return [];
  return ranked.filter((each) => isEligible(each) && mightWin(each.trial, leader.trial)).slice(0, MAX_FINALISTS);
}

/** The default takes part too, ahead of all but the leader where the budget is short, since a gain needs its pairs. */
export function finalistsIn(ranking: Ranking, budgetMs: number): TimedCandidate[] {
  const contenders = contendersIn(ranking);
  const withDefault = [
    ...new Set([...contenders.slice(0, 1), ...(ranking.usual ? [ranking.usual] : []), ...contenders]),
  ];
  const chosen = affordable(withDefault, budgetMs);
  return chosen.length > 1 ? chosen : affordable(contenders, budgetMs);
}

/** The finalists as things stand, and then those that refining could make one. */
export function likelyFinalistsIn(ranking: Ranking, budgetMs: number): TimedCandidate[] {
  const barMs = (ranking.leader?.trial.timeMs ?? 0) * CLOSE_BEHIND;
  const close = ranking.ranked.slice(0, MAX_FINALISTS).filter((each) => isEligible(each) && each.trial.timeMs <= barMs);
  return affordable([...new Set([...finalistsIn(ranking, budgetMs), ...close])], budgetMs);
}

export function leadersIn({ ranked }: Ranking): TimedCandidate[] {
  const leaders = ranked.slice(0, leaderCount(ranked.map(({ trial }) => trial.timeMs)));
  // Another device of the model may be slower throughout, so its best counts wherever it ranks.
  const bestElsewhere = new Map(ranked.toReversed().map((entry) => [entry.trial.measuredOn, entry]));
  bestElsewhere.delete(undefined);
  return [...new Set([...leaders, ...bestElsewhere.values()])];
}

export function isRemote({ trial }: TimedCandidate): boolean {
  return trial.measuredOn !== undefined && !trial.reusedFrom;
}

/** A job that `isLate` spends no time on those that cannot win. */
export function roughLeaders(
  ranking: Ranking,
  { isLate, sharesSpans }: { isLate: boolean; sharesSpans: boolean },
): TimedCandidate[] {
  return leadersIn(ranking).filter((leader) => {
    const { trial } = leader;
    const wasTimedUnequally = isRemote(leader) || (trial.runsPerSample !== undefined && !sharesSpans);
    const isRough = trial.dropped && !trial.finalist && trial.timeMs < TOO_SLOW_TO_REFINE_MS;
    return wasTimedUnequally || (isRough && (!isLate || mightWin(trial, at(ranking.ranked, 0).trial)));
  });
}

/** What each stage after a case's search may take. */
export function stageBudgetMs(maxSeconds: number | undefined, caseCount: number): number {
  return Math.max(OVERTIME.leastMs, ((maxSeconds ?? Number.POSITIVE_INFINITY) * 1000 * OVERTIME.share) / caseCount);
}

/** As many of the first as the budget leaves room for. */
export function affordable(timed: TimedCandidate[], budgetMs: number): TimedCandidate[] {
  const costsMs = timed.map(({ trial }) => trial.timeMs * LEAST_RUNS);
  return timed.filter((_, index) => sum(costsMs.slice(0, index + 1)) <= budgetMs);
}
