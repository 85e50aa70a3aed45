import type { JobPlan } from '../plan/job/job-plan.js';
import type { Errand } from '../queue/job-queue.js';
import type { TrialRow } from '../store/results/trial-rows.js';
import { at } from '../util/collections.js';
import { entrantOf } from './case-ledger.js';
import { Ledger } from './ledger.js';
import { inTurn, Sweep } from './sweep.js';
import { type Workplace, Workshop } from './workshop.js';

/** What a new job may have to wait for a device that is lent out. */
export const MAX_ERRAND_MS = 15_000;

/** Checks and times the configs that another worker has lent. It writes nothing: the lender stores `rows`. */
export async function runErrand(
  errand: Errand,
  plan: JobPlan,
  { rows, ...workplace }: Workplace & { rows: TrialRow[] },
  signal: AbortSignal,
): Promise<void> {
  const { rig, store } = workplace;
  const measuredOn = rig.device.id;
  const endMs = performance.now() + MAX_ERRAND_MS;
  const book = {
    result: plan.initialResult(),
    storedTrials: async () => errand.yardsticks,
    async record(ended: readonly TrialRow[]) {
      rows.push(...ended.map((row) => (row.trial.reusedFrom ? row : { ...row, trial: { ...row.trial, measuredOn } })));
    },
  };
  const ledger = new Ledger(book, plan, rig, store.counters);
  await ledger.restore();
  const workshop = new Workshop({ id: errand.jobId, ledger, home: errand.lender }, workplace, signal);
  try {
    await workshop.visit(at(ledger.cases, errand.caseIndex), (context) => {
      const entrants = errand.configs.flatMap((config) => entrantOf(context.plan, config) ?? []);
      const isTimeUp = (): boolean => performance.now() > endMs;
      return new Sweep(context, { ...inTurn(entrants), isTimeUp }).run();
    });
  } finally {
    await workshop.close();
  }
}
