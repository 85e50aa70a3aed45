import { MAX_FINALISTS, mightWin } from '../timing/finals.js';
import { leaderCount } from '../timing/refining.js';
import { at, sum } from '../util/collections.js';
import { isTooLateToCompile } from './compile-times.js';
import type { CaseContext } from './context.js';
import type { Standings, TimedEntry } from './standings.js';

/** A kernel this slow is sampled in the finals, but not before them as well. */
const TOO_SLOW_TO_REFINE_MS = 250;
/** The least that a heat runs each config: a check and three samples. */
const LEAST_RUNS = 4;
/** A job with `maxSeconds` spends about this much more on each stage after its search. */
const OVERTIME = { share: 0.15, leastMs: 500 };

export function contendersIn({ ranked }: Standings): TimedEntry[] {
  return ranked.filter(({ trial }) => mightWin(trial, at(ranked, 0).trial)).slice(0, MAX_FINALISTS);
}

/** The default takes part too, so that the speedup compares like with like. */
export function finalistsIn(context: CaseContext): TimedEntry[] {
  const { standings } = context.ledger;
  return affordable(context, [...new Set([...contendersIn(standings), ...standings.defaults.slice(0, 1)])]);
}

export function leadersIn({ ranked }: Standings): TimedEntry[] {
  const leaders = ranked.slice(0, leaderCount(ranked.map(({ trial }) => trial.timeMs)));
  // Another device of the model may be slower throughout, so its best counts wherever it ranks.
  const bestElsewhere = new Map(ranked.toReversed().map((entry) => [entry.trial.measuredOn, entry]));
  bestElsewhere.delete(undefined);
  return [...new Set([...leaders, ...bestElsewhere.values()])];
}

export function wasLent({ trial }: TimedEntry): boolean {
  return trial.measuredOn !== undefined && !trial.reusedFrom;
}

/** A job that has run out of time spends none on those that cannot win. */
export function roughLeaders({ ledger, bench, plan, job }: CaseContext): TimedEntry[] {
  const { standings } = ledger;
  const { maxSeconds = Number.POSITIVE_INFINITY } = plan.spec.search;
  const isLate = isTooLateToCompile(standings, job.phases.elapsedMs / 1000, maxSeconds);
  return leadersIn(standings).filter((entry) => {
    const { trial } = entry;
    const wasTimedUnequally = wasLent(entry) || (trial.runsPerSample !== undefined && !bench.sharesSpans);
    const isRough = trial.dropped && !trial.finalist && trial.timeMs < TOO_SLOW_TO_REFINE_MS;
    return wasTimedUnequally || (isRough && (!isLate || mightWin(trial, at(standings.ranked, 0).trial)));
  });
}

export function overtimeMs({ plan, job }: CaseContext): number {
  const { maxSeconds = Number.POSITIVE_INFINITY } = plan.spec.search;
  return Math.max(OVERTIME.leastMs, (maxSeconds * 1000 * OVERTIME.share) / job.cases.length);
}

/** As many of the first as a job's time limit leaves room for. */
export function affordable(context: CaseContext, entries: TimedEntry[]): TimedEntry[] {
  const budgetMs = overtimeMs(context);
  const costsMs = entries.map(({ trial }) => trial.timeMs * LEAST_RUNS);
  return entries.filter((_, index) => sum(costsMs.slice(0, index + 1)) <= budgetMs);
}
