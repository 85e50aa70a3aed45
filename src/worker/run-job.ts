import { mkdir, rm } from 'node:fs/promises';
import { InvalidJob } from '../job/invalid.js';
import { JobFault, type Notice } from '../job/job.js';
import { TrialFault } from '../job/trial.js';
import { blobIdsOf } from '../plan/buffers.js';
import { JobPlan } from '../plan/job-plan.js';
import type { BlobStore } from '../store/blobs.js';
import type { Claim } from '../store/claims.js';
import { Bench } from './bench.js';
import type { JobContext } from './context.js';
import { settleLeaders } from './leaders.js';
import { Ledger } from './ledger.js';
import type { Rig } from './rig.js';
import { filesIn, runOnce } from './run-once.js';
import type { Standings } from './standings.js';
import { Sweep } from './sweep.js';
import { Verifier } from './verifier.js';

export interface Workplace {
  rig: Rig;
  blobs: BlobStore;
  /** For this worker's passing files. It is emptied around each job. */
  folder: string;
  memoryBytes: number;
  /** Called as soon as the job's end is stored, before the runners are cleared. */
  onEnd(jobId: string): void;
}

/** Runs a job from its stored trials to its end. Throws the abort reason where `stopper` is aborted from outside. */
export async function runJob(claim: Claim, workplace: Workplace, stopper: AbortController): Promise<void> {
  const { rig, blobs, folder, memoryBytes } = workplace;
  const { signal } = stopper;
  let context: JobContext | undefined;
  await rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  try {
    const spec = await claim.spec();
    const plan = new JobPlan(spec, await blobs.find(blobIdsOf(spec)), rig.device.limits);
    const ledger = new Ledger(claim, plan, rig);
    const bench = new Bench(rig, plan, { memoryBytes, phases: ledger.phases, timers: ledger.timers, signal });
    const running = {
      plan,
      bench,
      ledger,
      verifier: new Verifier(plan, bench, folder),
      signal,
      abort: stopper.abort.bind(stopper),
    };
    context = running;
    await new Sweep(running, await ledger.restore()).run();
    if (spec.timing.strategy === 'auto') await ledger.phases.time('finals', () => settleLeaders(running));
    if (ledger.standings.ranked.length === 0) throw noWinner(ledger.standings);
    const outputs = spec.keepOutputs ? await keepOutputs(running, workplace) : undefined;
    await claim.finish(ledger.result(), outputs);
    workplace.onEnd(claim.id);
  } catch (thrown) {
    const error = noticeFor(signal.aborted ? signal.reason : thrown);
    await claim.fail(error);
    workplace.onEnd(claim.id);
  } finally {
    await context?.bench.close();
    await rm(folder, { recursive: true, force: true });
  }
}

/** Throws on whatever is not the job's own fault. */
function noticeFor(error: unknown): Notice {
  if (error instanceof JobFault) return { code: error.code, message: error.message };
  if (error instanceof InvalidJob) return { code: 'invalid-job', message: error.message };
  throw error;
}

function noWinner({ counts }: Standings): JobFault {
  const tally = [...counts].filter(([, count]) => count > 0).map(([status, count]) => `${count} ${status}`);
  if (tally.length === 0) return new JobFault('empty-space', 'No config that keeps the restrictions was found.');
  return new JobFault('no-ok-trial', `No trial was ok: ${tally.join(', ')}. The job's failures give each cause.`);
}

/** Runs the winner once more, and gives the blob of each output. */
async function keepOutputs(
  { plan, bench, ledger }: JobContext,
  { blobs, folder }: Workplace,
): Promise<Map<string, string>> {
  const [winner] = ledger.standings.ranked;
  const files = filesIn(
    folder,
    Object.keys(plan.dataset).filter((name) => plan.dataset[name]?.check),
  );
  const outputs = new Map<string, string>();
  if (!winner) return outputs;
  try {
    const config = winner.engine.kernel.plan(winner.point, bench.device.limits);
    await runOnce(bench, config, plan.spec.timing.timeoutSeconds, (program) => program.capture(files));
    for (const [name, path] of Object.entries(files)) outputs.set(name, await blobs.adopt(path));
  } catch (error) {
    if (!(error instanceof TrialFault)) throw error;
    ledger.warn({ code: 'outputs-lost', message: `The winner's outputs could not be kept. ${error.message}` });
  }
  return outputs;
}
