import { TrialFault } from '../spec/faults.js';
import { holdFinals } from '../timing/finals.js';
import { refine } from '../timing/refining.js';
import { at } from '../util/collections.js';
import { allFinished } from '../util/promises.js';
import { Random } from '../util/random.js';
import { affordable, contendersIn, finalistsIn, leadersIn, overtimeMs, roughLeaders, wasLent } from './contenders.js';
import type { CaseContext } from './context.js';
import { Heat, type Race } from './heat.js';
import { correctInterrupted } from './second-looks.js';
import type { Standings, TimedEntry } from './standings.js';
import { inTurn, Sweep } from './sweep.js';

/** New times can bring forward a config that was left out, which then gets its turn. This bounds that. */
const MAX_PASSES = 3;
const CHEAP_ROUND_MS = 5;

/** Ends `auto` timing: makes the leaders' times precise, then has those that might win meet in finals. */
export async function settleLeaders(context: CaseContext): Promise<void> {
  const { standings } = context.ledger;
  if (wereSettledBefore(standings)) return;
  const isShared = (): boolean => context.bench.guard.report.interruptions > 0;
  await despiteFaults(context, async () => {
    await correctInterrupted(context, overtimeMs(context));
    const wasKnown = isShared();
    await narrowDown(context);
    if (wasKnown || !isShared()) return;
    await correctInterrupted(context, overtimeMs(context));
    await narrowDown(context);
  });
}

async function narrowDown(context: CaseContext): Promise<void> {
  const { standings } = context.ledger;
  for (let pass = 0; pass < MAX_PASSES; pass++) await refineEach(context, roughLeaders(context));
  for (let pass = 0; pass < MAX_PASSES; ) {
    if ((await finals(context)) === 'failed') continue;
    pass = standings.ranked[0]?.trial.finalist ? MAX_PASSES : pass + 1;
  }
  // Among many near ties the passes can run out with another device's time in the lead.
  while (standings.ranked.slice(0, 1).some(wasLent)) await refineOne(context, at(standings.ranked, 0));
}

/** Ends a named timing strategy, which has no finals: the leaders that other devices timed run again on this one. */
export async function retimeLentLeaders(context: CaseContext): Promise<void> {
  const { standings } = context.ledger;
  for (let pass = 0; pass < MAX_PASSES || standings.ranked.slice(0, 1).some(wasLent); pass++) {
    const lent = leadersIn(standings)
      .filter(wasLent)
      .map(({ engine, point }) => ({ engine, point }));
    await new Sweep(context, inTurn(lent)).run();
  }
}

export function refineEntries(context: CaseContext, entries: TimedEntry[]): Promise<void> {
  return despiteFaults(context, () => refineEach(context, entries));
}

/** Where nothing is new, and the contenders come from one job, they have met there. */
function wereSettledBefore(standings: Standings): boolean {
  const sources = new Set(contendersIn(standings).map(({ trial }) => trial.reusedFrom));
  return standings.ranked.every(({ trial }) => trial.reusedFrom) && sources.size <= 1;
}

/** For a fault that is no one config's. */
async function despiteFaults({ job }: CaseContext, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof TrialFault)) throw error;
    const message = `The finals ended in ${error.status}, so the leaders rank by their first times. ${error.message}`;
    job.warn({ code: 'noisy', message });
  }
}

async function refineEach(context: CaseContext, entries: TimedEntry[]): Promise<void> {
  await allFinished(affordable(context, entries).map((entry) => refineOne(context, entry)));
}

/** In the runner that compiled it, so nothing is compiled again. */
async function refineOne(context: CaseContext, entry: TimedEntry): Promise<void> {
  const { ledger, plan } = context;
  const race: Race = (entrants) =>
    Promise.all(entrants.map(({ subject, screenedMs }) => refine(subject, screenedMs, plan.spec.timing.statistic)));
  await ledger.record(at(await new Heat(context, [entry]).run(race), 0));
}

/** `failed` where a finalist did, and the others have yet to meet. */
async function finals(context: CaseContext): Promise<'held' | 'failed'> {
  const { ledger, plan, bench } = context;
  const finalists = finalistsIn(context);
  // Even a lone finalist gets its rounds where they are cheap: its uncertainty should come from more than one submit.
  const isSettled = (entry: TimedEntry): boolean =>
    entry.trial.converged && !wasLent(entry) && (bench.device.software || entry.trial.timeMs > CHEAP_ROUND_MS);
  if (finalists.length <= 1 && finalists.every(isSettled)) return 'held';
  const { timing, search } = plan.spec;
  const options = { statistic: timing.statistic, random: new Random(search.seed), clock: bench.clock };
  const entries = await new Heat(context, finalists).run((entrants) => holdFinals(entrants, options));
  await Promise.all(entries.map((entry) => ledger.record({ ...entry, trial: { ...entry.trial, finalist: true } })));
  return entries.every(({ trial }) => trial.status === 'ok') ? 'held' : 'failed';
}
