import type { CasePlan } from '../../plan/job/case-plan.js';
import { MAX_PRIOR_TRIALS, MAX_PRIORS, type Prior } from '../../search/strategy.js';
import { problemDistance } from '../../space/distance.js';
import type { Trial } from '../../spec/results/trial.js';
import type { History, Winner } from '../history.js';
import { type CaseResults, candidateOf } from '../results/case-results.js';
import type { Candidate } from '../results/ranking.js';

/** Leaves room among the priors for other devices. */
const NEAREST_PROBLEMS = 2;

/** What earlier searches say about where to look. */
export interface WarmStart {
  /** The best config of each, where it is allowed here. */
  winners: Candidate[];
  /** For each engine. */
  priors: Prior[][];
}

/** Looks at this job's finished cases, the nearest stored problems on this model of device, and other models. */
export async function warmStart(
  { plan, device }: { plan: CasePlan; device: { name: string } },
  finished: readonly CaseResults[],
  history: History,
): Promise<WarmStart> {
  const { name, problem, search } = plan.spec;
  if (!search.warmStart) return { winners: [], priors: plan.engines.map(() => []) };
  const models = new Set(await history.deviceNames());
  models.delete(device.name);
  const query = { name, part: plan.part, problem };
  const here = await history.nearestWinners(query, device.name, NEAREST_PROBLEMS);
  const elsewhere = await Promise.all([...models].map((model) => history.nearestWinners(query, model, 1)));

  const stored = (winner: Winner) => ({
    problem: winner.problem,
    read: () => history.trialsOf(winner, 'fastest', MAX_PRIOR_TRIALS),
  });
  const ownCases = finished
    .filter(({ ranking }) => ranking.ranked.length > 0)
    .map(({ plan: { spec }, ranking }) => ({
      problem: spec.problem,
      read: async () => ranking.sorted(MAX_PRIOR_TRIALS),
    }));
  const byDistance = (left: (typeof ownCases)[number], right: typeof left): number =>
    problemDistance(problem, left.problem) - problemDistance(problem, right.problem) || 0;
  const others = elsewhere.flat().map(stored).sort(byDistance);
  const near = [...ownCases.reverse(), ...here.map(stored)].sort(byDistance);
  const chosen = [...near.slice(0, Math.max(NEAREST_PROBLEMS, MAX_PRIORS - others.length)), ...others].slice(
    0,
    MAX_PRIORS,
  );

  const place = (trial: Trial) => {
    const candidate = candidateOf(plan, trial);
    return candidate ? [{ ...candidate, timeMs: trial.timeMs }] : [];
  };
  const searches = (await Promise.all(chosen.map(({ read }) => read()))).map((trials) => trials.flatMap(place));
  return {
    winners: searches.flatMap(([fastest]) => (fastest?.timeMs ? [fastest] : [])),
    priors: plan.engines.map((engine) =>
      searches
        .map((trials) => ({ trials: trials.filter((trial) => trial.engine === engine) }))
        .filter(({ trials }) => trials[0]?.timeMs !== undefined),
    ),
  };
}
