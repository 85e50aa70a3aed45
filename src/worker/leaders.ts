import { TrialFault } from '../job/trial.js';
import { holdFinals, MAX_FINALISTS, mightWin } from '../timing/finals.js';
import { leaderCount, refine } from '../timing/refining.js';
import { at } from '../util/collections.js';
import { allFinished } from '../util/promises.js';
import { Random } from '../util/random.js';
import type { JobContext } from './context.js';
import { type Race, runHeat } from './heat.js';
import type { Standings, TimedEntry } from './standings.js';

/** New times can bring forward a config that was left out, which then gets its turn. This bounds that. */
const MAX_PASSES = 3;
/** A kernel this slow is sampled in the finals, but not before them as well. */
const TOO_SLOW_TO_REFINE_MS = 250;

/** Ends `auto` timing: makes the leaders' times precise, then has those that might win meet in finals. */
export async function settleLeaders(context: JobContext): Promise<void> {
  const { ledger } = context;
  try {
    for (let pass = 0; pass < MAX_PASSES; pass++) await refineLeaders(context);
    for (let pass = 0; pass < MAX_PASSES && (pass === 0 || !ledger.standings.ranked[0]?.trial.finalist); pass++) {
      await finals(context);
    }
  } catch (error) {
    if (!(error instanceof TrialFault)) throw error;
    const message = `The finals ended in ${error.status}, so the leaders rank by their first times. ${error.message}`;
    ledger.warn({ code: 'noisy', message });
  }
}

/** Each in the runner that compiled it, so nothing is compiled again. */
async function refineLeaders(context: JobContext): Promise<void> {
  const { ledger, plan } = context;
  const { ranked } = ledger.standings;
  const leaders = ranked.slice(0, leaderCount(ranked.map(({ trial }) => trial.timeMs)));
  const rough = leaders.filter(({ trial }) => trial.dropped && !trial.finalist && trial.timeMs < TOO_SLOW_TO_REFINE_MS);
  const race: Race = (entrants) =>
    Promise.all(entrants.map(({ subject, screenedMs }) => refine(subject, screenedMs, plan.spec.timing.statistic)));
  await allFinished(rough.map(async (entry) => ledger.record(at(await runHeat(context, [entry], race), 0))));
}

async function finals(context: JobContext): Promise<void> {
  const { ledger, plan, bench } = context;
  const finalists = chooseFinalists(ledger.standings);
  if (finalists.length === 0 || (finalists.length === 1 && at(finalists, 0).trial.converged)) return;
  const options = {
    statistic: plan.spec.timing.statistic,
    random: new Random(plan.spec.search.seed),
    clock: bench.clock,
  };
  const entries = await runHeat(context, finalists, (entrants) => holdFinals(entrants, options));
  await Promise.all(entries.map((entry) => ledger.record({ ...entry, trial: { ...entry.trial, finalist: true } })));
}

/** The default takes part too, so that the speedup compares like with like. */
function chooseFinalists({ ranked, defaults }: Standings): TimedEntry[] {
  const [best] = ranked;
  if (!best) return [];
  const contenders = ranked.filter(({ trial }) => mightWin(trial, best.trial)).slice(0, MAX_FINALISTS);
  return [...new Set([...contenders, ...defaults.slice(0, 1)])];
}
