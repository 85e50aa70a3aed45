import type { CasePlan } from '../../plan/job/case-plan.js';
import { clamp } from '../../util/collections.js';
import { Finals } from '../finals/finals.js';
import type { CaseResults } from '../results/case-results.js';
import { type CommonConfig, judge } from '../results/common-configs.js';
import type { JobResults } from '../results/job-results.js';
import { possibleCases } from '../results/over-cases.js';
import { type Candidate, keyOf, type TimedCandidate } from '../results/ranking.js';
import type { CaseTrials } from '../trials/case-trials.js';
import { inTurn, sweep } from '../trials/sweep.js';

/** After each case's own search, so many configs are tried in every case, to choose one for all. */
export const MAX_COMMON_CONFIGS = 8;
const HELD_BACK_SHARE = 0.25;
/** The choice is between these, so their times must be precise in every case. */
const REFINED_COMMON_CONFIGS = 3;

/** The part of a case's `maxTrials` that is kept for other cases' configs. */
export function trialsHeldBack({ spec, spaceSize }: CasePlan, caseCount: number): number {
  const { maxTrials = Number.POSITIVE_INFINITY } = spec.search;
  return caseCount === 1 || spaceSize <= maxTrials
    ? 0
    : Math.min(MAX_COMMON_CONFIGS, Math.floor(maxTrials * HELD_BACK_SHARE));
}

/** The configs that have done best over the cases `searched`, among those that every case allows. */
export function leadingCommonConfigs(
  searched: readonly CaseResults[],
  all: readonly CaseResults[],
  count: number,
): CommonConfig[] {
  const { commonConfigs } = judge(possibleCases(searched).map(({ ranking }) => ranking));
  const plans = possibleCases(all).map(({ plan }) => plan);
  const leading: CommonConfig[] = [];
  for (const common of commonConfigs) {
    const isAllowed = (plan: CasePlan): boolean => common.candidateIn(plan).engine.space.allows(common.point);
    if (leading.length < count && plans.every(isAllowed)) leading.push(common);
  }
  return leading;
}

/** Whether some config is ok in every case. */
export function hasCompleteConfig(cases: readonly CaseResults[]): boolean {
  const isOkIn = ({ ranking }: CaseResults, key: string): boolean => ranking.get(key)?.trial.status === 'ok';
  return cases[0]?.ranking.ranked.some((config) => cases.every((each) => isOkIn(each, keyOf(config)))) ?? false;
}

/** What a case still lacks for the choice among `commonConfigs`: untried configs, and rough times. */
export function gapsIn(
  { plan, ranking }: CaseResults,
  commonConfigs: CommonConfig[],
): { untried: Candidate[]; rough: TimedCandidate[] } {
  const candidates = commonConfigs.map((common) => common.candidateIn(plan));
  const spent = ranking.size - (ranking.counts.get('unsupported') ?? 0);
  const budget = clamp((plan.spec.search.maxTrials ?? Number.POSITIVE_INFINITY) - spent, 0, candidates.length);
  const leading = candidates.slice(0, REFINED_COMMON_CONFIGS).map((candidate) => ranking.get(keyOf(candidate)));
  return {
    untried: candidates.filter((candidate) => !ranking.get(keyOf(candidate))).slice(0, budget),
    rough: leading.filter(
      (entry): entry is TimedCandidate => !!entry?.trial.dropped && !entry.trial.finalist && !entry.trial.reusedFrom,
    ),
  };
}

export async function fillGaps(
  trials: CaseTrials,
  job: JobResults,
  commonConfigs: CommonConfig[],
  refines: boolean,
): Promise<void> {
  await sweep(trials, inTurn(gapsIn(trials.results, commonConfigs).untried));
  if (!refines) return;
  await job.usage.time('finals', () => new Finals(trials, job).refine(gapsIn(trials.results, commonConfigs).rough));
}
