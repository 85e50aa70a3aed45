import type { DeviceSummary } from '../job/device.js';
import type { Notice } from '../job/job.js';
import { TrialFault } from '../job/trial.js';
import { rulesOf } from '../plan/rules.js';
import type { Output } from '../store/claims.js';
import type { Store } from '../store/store.js';
import type { Winner } from '../store/winners.js';
import { at } from '../util/collections.js';
import type { CaseLedger } from './case-ledger.js';
import type { CaseContext } from './context.js';
import type { Reuse } from './reuse.js';
import { filesIn, runOnce } from './run-once.js';
import type { Standings } from './standings.js';

export function noWinner({ counts }: Standings): Notice {
  const tally = [...counts].filter(([, count]) => count > 0).map(([status, count]) => `${count} ${status}`);
  if (tally.length === 0) return { code: 'empty-space', message: 'No config that keeps the restrictions was found.' };
  return { code: 'no-ok-trial', message: `No trial was ok: ${tally.join(', ')}. The job's failures give each cause.` };
}

/** What later look-ups and searches learn from a case that has an ok trial. */
export function winnerOf(
  jobId: string,
  { plan, standings, index }: CaseLedger,
  { id: deviceId, name: deviceName }: DeviceSummary,
  { searchKey }: Reuse,
): Winner {
  const { engine, config, timeMs } = at(standings.ranked, 0).trial;
  const rules = Object.fromEntries(plan.spec.engines.map((each) => [each.name, rulesOf(each)]));
  return {
    jobId,
    part: plan.part,
    case: index,
    deviceId,
    deviceName,
    problem: plan.spec.problem,
    engine,
    config,
    timeMs,
    rules,
    searchKey,
  };
}

/** Runs a case's winner once more, and stores each output as a blob. */
export async function keepOutputs(
  context: CaseContext,
  { store, folder }: { store: Store; folder: string },
): Promise<Output[]> {
  const { plan, bench, ledger, job } = context;
  const { engine, point } = at(ledger.standings.ranked, 0);
  const names = Object.keys(plan.dataset).filter((name) => plan.dataset[name]?.check);
  const files = filesIn(folder, names);
  try {
    const config = engine.kernel.plan(point, bench.device.limits);
    await runOnce(bench, config, plan.spec.timing.timeoutSeconds, (program) => program.capture(files));
  } catch (error) {
    if (!(error instanceof TrialFault)) throw error;
    job.warn({ code: 'outputs-lost', message: `The winner's outputs could not be kept. ${error.message}` });
    return [];
  }
  const keep = async ([buffer, path]: [string, string]): Promise<Output> => {
    return { part: plan.part ?? '', case: ledger.index ?? 0, buffer, blobId: await store.blobs.adopt(path) };
  };
  return Promise.all(Object.entries(files).map(keep));
}
