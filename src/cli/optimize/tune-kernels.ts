import { join } from 'node:path';
import type { Observations, ObservedKernel, Snapshot } from '../../capture/observations.js';
import { byCost, type Profile } from '../../capture/profile.js';
import { searchSeconds } from '../../optimize/budget.js';
import { objectionTo } from '../../optimize/verdict.js';
import type { TunedKernel } from '../../patch/index.js';
import { InvalidJob } from '../../spec/invalid.js';
import type { EngineSpec } from '../../spec/job/engine-spec.js';
import type { JobSpec } from '../../spec/job/job-spec.js';
import { at } from '../../util/collections.js';
import { loadJobFile, uploadData } from '../job-file/load.js';
import { say } from '../terminal.js';
import type { Backend } from '../tune/backend.js';
import { prepareBackend } from '../tune/open-backend.js';
import type { Place } from './place.js';

/** Below this share of the GPU's time, even a large gain would not show. */
const LEAST_SHARE = 0.002;

/** One size of one kernel on one device, and what came of tuning it. */
export interface Attempt {
  name: string;
  workgroups: number[];
  device?: string;
  jobId?: string;
  speedup?: number;
  /** Why it is not in the patch. */
  reason?: string;
  /** What its audit left out, though it is in the patch. */
  warning?: string;
}

interface Candidate {
  attempt: Attempt;
  kernel: ObservedKernel;
  snapshot: Snapshot;
  path: string;
  weight: number;
}

export interface Tuning extends Place {
  seconds: number;
  signal: AbortSignal;
}

/** Tunes a capture's jobs with rewriting, the costliest first. Several devices work side by side. */
export async function tuneKernels(
  { folder, profile, observations }: { folder: string; profile: Profile; observations: Observations },
  tuning: Tuning,
): Promise<{ attempts: Attempt[]; tuned: TunedKernel[] }> {
  const attempts: Attempt[] = [];
  const candidates = byCost(observations.kernels).flatMap((kernel, rank) => {
    const { name, sizes } = at(profile.kernels, rank);
    return sizes.flatMap(({ job, reason: missing, workgroups, gpuMs, calls }, index): Candidate[] => {
      const weight = profile.gpuMs ? (gpuMs ?? 0) / profile.gpuMs : calls / profile.calls;
      const reason =
        missing ?? (workgroups.length === 0 ? 'It is dispatched indirectly, which a patch leaves alone.' : undefined);
      if (reason && weight >= LEAST_SHARE) attempts.push({ name, workgroups, reason });
      if (reason || !job || weight < LEAST_SHARE) return [];
      const snapshot = at(kernel.sizes, index).snapshot as Snapshot;
      return [{ attempt: { name, workgroups }, kernel, snapshot, path: join(folder, job), weight }];
    });
  });
  candidates.sort((left, right) => right.weight - left.weight);

  const endMs = performance.now() + 1000 * tuning.seconds;
  const tuned: TunedKernel[] = [];
  const tuneOn = async (device: string | undefined): Promise<void> => {
    for (const [index, candidate] of candidates.entries()) {
      const weights = candidates.slice(index).map(({ weight }) => weight);
      const seconds = tuning.signal.aborted ? undefined : searchSeconds(weights, (endMs - performance.now()) / 1000);
      const outcome = seconds
        ? await tuneOne(candidate, device, seconds, tuning)
        : { reason: 'No time was left for it.' };
      const { winner, ...result }: Outcome = outcome;
      attempts.push({ ...candidate.attempt, ...result });
      // A patch tells a kernel's sizes apart by their grids alone, and the costlier came first.
      if (winner) tuned.unshift(winner);
      const where = tuning.devices.length > 1 ? ` on ${result.device ?? device}` : '';
      const verdict = winner ? `${winner.speedup.toFixed(2)} times as fast` : 'left as it is';
      if (seconds)
        say(
          `[${index + 1}/${candidates.length}] ${candidate.attempt.name} ${JSON.stringify(candidate.attempt.workgroups)}${where}: ${verdict}`,
        );
    }
  };
  await Promise.all(tuning.devices.map(tuneOn));
  return { attempts, tuned };
}

type Outcome = Partial<Attempt> & { winner?: TunedKernel };

async function tuneOne(
  candidate: Candidate,
  device: string | undefined,
  seconds: number,
  { destination, signal }: Tuning,
): Promise<Outcome> {
  const { open, endRunners } = prepareBackend(destination, Promise.resolve(device), signal);
  let backend: Backend | undefined;
  try {
    const opened = await open();
    backend = opened;
    const captured = await uploadData(await loadJobFile(candidate.path), (path) => opened.upload(path, signal));
    const spec = {
      ...withRewriting(captured as JobSpec),
      device,
      search: { maxSeconds: seconds },
      labels: ['wgtune-optimize'],
    };
    const finished = await opened.run(spec, () => {}, signal);
    const { job } = finished;
    const outcome = { device: job.device?.name, jobId: job.id, speedup: job.best?.speedup, reason: objectionTo(job) };
    if (outcome.reason) return outcome;
    const { source, dispatches, requires, bindings } = await finished.kernel({});
    const { workgroups = [], overrides } = at(dispatches, 0);
    const ran = (await opened.devices()).find((each) => each.name === job.device?.name);
    const { name = '', vendor = '', architecture = '', software = false } = ran ?? {};
    const { attempt, kernel, snapshot } = candidate;
    const winner: TunedKernel = {
      name: attempt.name,
      source: kernel.source,
      entryPoint: kernel.entryPoint,
      constants: kernel.constants,
      workgroups: snapshot.workgroups,
      gpu: { vendor, architecture, name, software },
      speedup: outcome.speedup as number,
      tuned: { source, workgroups: workgroups as number[], overrides: overrides as Record<string, number>, requires },
      bindings: at(bindings, 0),
    };
    const warning = job.warnings.find(({ code }) => code === 'audit-incomplete')?.message;
    return { ...outcome, warning, winner };
  } catch (error) {
    if (signal.aborted) return { reason: 'Its tuning was cancelled.' };
    if (error instanceof InvalidJob && error.errors.every(({ pointer }) => pointer !== '/device'))
      return { reason: `Its job was refused. ${error.message}` };
    throw error;
  } finally {
    await backend?.close();
    endRunners();
  }
}

/** The rewriter chooses the workgroup's shape itself, in a way that holds for every input. */
function withRewriting(job: JobSpec): JobSpec {
  const { parameters: _shapes, restrictions: _bounds, default: shape, ...engine } = at(job.engines as EngineSpec[], 0);
  return { ...job, problem: { ...job.problem, ...shape }, engines: [{ ...engine, rewrite: true }] };
}
