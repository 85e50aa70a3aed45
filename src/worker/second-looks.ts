import { takeSecondLooks } from '../timing/second-looks.js';
import { runsPerSpan } from '../timing/subject.js';
import { at } from '../util/collections.js';
import { Random } from '../util/random.js';
import type { CaseContext } from './context.js';
import { Heat, type Race } from './heat.js';
import type { TimedEntry } from './standings.js';

/** A first time is replaced only where it was plainly too long. */
const REPLACED_BELOW = 0.9;

const oneSample: Race = async (entrants) => {
  const { subject, screenedMs } = at(entrants, 0);
  const runsPerSample = runsPerSpan(subject, screenedMs);
  const samplesMs = await subject.timer('sample').take(1, runsPerSample);
  return [{ samplesMs, converged: false, dropped: true, runsPerSample }];
};

/** Corrects the times that other work on the device has lengthened, for `mostMs` at most. */
export function correctInterrupted(context: CaseContext, mostMs: number): Promise<void> {
  const { plan, ledger, bench, job } = context;
  const look = async (entry: TimedEntry): Promise<number | undefined> => {
    if (entry.trial.reusedFrom || entry.trial.finalist) return undefined;
    const again = at(await new Heat(context, [entry]).run(oneSample), 0);
    if ((again.trial.timeMs ?? 0) < entry.trial.timeMs * REPLACED_BELOW) await ledger.record(again);
    return again.trial.timeMs;
  };
  const searchedMs = job.phases.elapsedMs / job.cases.length;
  const { guard, clock } = bench;
  return takeSecondLooks(ledger.standings.ranked, {
    guard,
    clock,
    random: new Random(plan.spec.search.seed),
    searchedMs,
    mostMs,
    look,
  });
}
