import type { CasePlan } from '../plan/job/case-plan.js';
import { clamp } from '../util/collections.js';
import type { CaseLedger } from './case-ledger.js';
import { possibleCases } from './case-results.js';
import type { CaseContext } from './context.js';
import { type Generalist, judge } from './generalists.js';
import { refineEntries } from './leaders.js';
import { type Entrant, keyOf, type TimedEntry } from './standings.js';
import { inTurn, Sweep } from './sweep.js';

/** After each case's own search, so many configs are tried in every case, to choose one for all. */
export const MAX_GENERALISTS = 8;
const HELD_BACK_SHARE = 0.25;
/** The choice is between these, so their times must be precise in every case. */
const REFINED_GENERALISTS = 3;

/** The part of a case's `maxTrials` that is kept for other cases' configs. */
export function trialsHeldBack({ spec, spaceSize }: CasePlan, caseCount: number): number {
  const { maxTrials = Number.POSITIVE_INFINITY } = spec.search;
  return caseCount === 1 || spaceSize <= maxTrials
    ? 0
    : Math.min(MAX_GENERALISTS, Math.floor(maxTrials * HELD_BACK_SHARE));
}

/** The configs that have done best over the cases `searched`, among those that every case allows. */
export function leadingGeneralists(
  searched: readonly CaseLedger[],
  all: readonly CaseLedger[],
  count: number,
): Generalist[] {
  const { generalists } = judge(possibleCases(searched).map(({ standings }) => standings));
  const plans = possibleCases(all).map(({ plan }) => plan);
  const leading: Generalist[] = [];
  for (const generalist of generalists) {
    const isAllowed = (plan: CasePlan): boolean => generalist.entrantIn(plan).engine.space.allows(generalist.point);
    if (leading.length < count && plans.every(isAllowed)) leading.push(generalist);
  }
  return leading;
}

/** What a case still lacks for the choice among `generalists`: untried configs, and rough times. */
export function gapsIn(
  { plan, standings }: CaseLedger,
  generalists: Generalist[],
): { untried: Entrant[]; rough: TimedEntry[] } {
  const entrants = generalists.map((generalist) => generalist.entrantIn(plan));
  const spent = standings.size - (standings.counts.get('unsupported') ?? 0);
  const budget = clamp((plan.spec.search.maxTrials ?? Number.POSITIVE_INFINITY) - spent, 0, entrants.length);
  const leading = entrants.slice(0, REFINED_GENERALISTS).map((entrant) => standings.get(keyOf(entrant)));
  return {
    untried: entrants.filter((entrant) => !standings.get(keyOf(entrant))).slice(0, budget),
    rough: leading.filter(
      (entry): entry is TimedEntry => !!entry?.trial.dropped && !entry.trial.finalist && !entry.trial.reusedFrom,
    ),
  };
}

export async function fillGaps(context: CaseContext, generalists: Generalist[]): Promise<void> {
  const { untried } = gapsIn(context.ledger, generalists);
  await new Sweep(context, inTurn(untried)).run();
  await context.job.phases.time('finals', () => refineEntries(context, gapsIn(context.ledger, generalists).rough));
}
