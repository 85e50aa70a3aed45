import { MAX_PRIOR_TRIALS, MAX_PRIORS, type Prior } from '../search/strategy.js';
import { problemDistance } from '../space/distance.js';
import type { Trial } from '../spec/results/trial.js';
import { trialsOf, type Winner } from '../store/results/winners.js';
import type { Store } from '../store/store.js';
import { type CaseLedger, entrantOf } from './case-ledger.js';
import type { CaseContext } from './context.js';
import type { Entrant } from './standings.js';

/** Leaves room among the priors for other devices. */
const NEAREST_PROBLEMS = 2;

/** What earlier searches say about where to look. */
export interface WarmStart {
  /** The best config of each, where it is allowed here. */
  winners: Entrant[];
  /** For each engine. */
  priors: Prior[][];
}

/** Looks at this job's finished cases, the nearest stored problems on this model of device, and other models. */
export async function warmStart(
  context: CaseContext,
  finished: readonly CaseLedger[],
  store: Store,
): Promise<WarmStart> {
  const { plan, bench } = context;
  const { name, problem, search } = plan.spec;
  if (!search.warmStart) return { winners: [], priors: plan.engines.map(() => []) };
  const models = new Set((await store.devices.list()).map((device) => device.name));
  models.delete(bench.device.name);
  const here = await store.winners.nearest({ name, part: plan.part }, problem, [bench.device.name], NEAREST_PROBLEMS);
  const elsewhere = await Promise.all(
    [...models].map((model) => store.winners.nearest({ name, part: plan.part }, problem, [model], 1)),
  );

  const stored = (winner: Winner) => ({
    problem: winner.problem,
    read: async () => (await store.trials.list(trialsOf(winner), 'time', { limit: MAX_PRIOR_TRIALS })).items,
  });
  const ownCases = finished
    .filter(({ standings }) => standings.ranked.length > 0)
    .map(({ plan: { spec }, standings }) => ({
      problem: spec.problem,
      read: async () => standings.sorted(MAX_PRIOR_TRIALS),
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
    const entrant = entrantOf(plan, trial);
    return entrant ? [{ ...entrant, timeMs: trial.timeMs }] : [];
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
