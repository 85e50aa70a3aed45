import { isDeepStrictEqual } from 'node:util';
import { rulesOf } from '../plan/shipping/rules.js';
import { TrialFault } from '../spec/faults.js';
import type { Notice } from '../spec/results/job.js';
import type { Winner } from '../store/results/winners.js';
import type { Output } from '../store/scheduling/claim.js';
import type { Store } from '../store/store.js';
import { at } from '../util/collections.js';
import { type CaseLedger, entrantOf } from './case-ledger.js';
import type { CaseContext } from './context.js';
import type { Reuse } from './reuse.js';
import type { Rig } from './rig.js';
import { filesIn, runOnce } from './run-once.js';
import { type Entrant, keyOf, type Standings } from './standings.js';

export function noWinner({ counts }: Standings): Notice {
  const tally = [...counts].filter(([, count]) => count > 0).map(([status, count]) => `${count} ${status}`);
  if (tally.length === 0) return { code: 'empty-space', message: 'No config that keeps the restrictions was found.' };
  return { code: 'no-ok-trial', message: `No trial was ok: ${tally.join(', ')}. The job's failures give each cause.` };
}

/** What later look-ups and searches learn from a case that has an ok trial. */
export async function winnerOf(
  jobId: string,
  { plan, standings, index }: CaseLedger,
  { searchKey, budget, conditionsKey }: Reuse,
  { store, rig }: { store: Store; rig: Rig },
): Promise<Winner> {
  const { engine, config, timeMs } = at(standings.ranked, 0).trial;
  const { spec, part } = plan;
  const { id: deviceId, name: deviceName } = rig.device;
  const [earlier] = await store.winners.nearest({ name: spec.name, part }, spec.problem, [deviceName], 1);
  const isRival = earlier?.conditionsKey === conditionsKey && isDeepStrictEqual(earlier.problem, spec.problem);
  const rival = isRival && earlier.timeMs < timeMs && entrantOf(plan, earlier);
  const isOutdone = !!rival && !standings.get(keyOf(rival));
  const rules = Object.fromEntries(spec.engines.map((each) => [each.name, rulesOf(each)]));
  const where = { jobId, part, case: index, deviceId, deviceName, problem: spec.problem };
  return { ...where, engine, config, timeMs, rules, searchKey, budget, conditionsKey, isOutdone };
}

/** Runs a config once more, and stores each output as a blob, to be found under `caseIndex`. */
export async function keepOutputs(
  context: CaseContext,
  { engine, point }: Entrant,
  caseIndex: number,
  { store, folder }: { store: Store; folder: string },
): Promise<Output[]> {
  const { plan, bench, job } = context;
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
    return { part: plan.part ?? '', case: caseIndex, buffer, blobId: await store.blobs.adopt(path) };
  };
  return Promise.all(Object.entries(files).map(keep));
}
