import { readFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { jobJson } from '../client/job-json.js';
import type { Device } from '../device/device.js';
import { keptOutput } from '../history/kept-results.js';
import type { AdapterChoice } from '../hosts/node/dawn-runners.js';
import { deviceId } from '../hosts/node/device-id.js';
import { localDevice } from '../hosts/node/local-device.js';
import { blobIdsOf } from '../plan/buffers/buffers.js';
import { admit } from '../plan/job/admit.js';
import { JobPlan } from '../plan/job/job-plan.js';
import { validate } from '../plan/job/validate.js';
import { chooseWinner, type WinnerQuery } from '../plan/shipping/choose-winner.js';
import { shippedKernel } from '../plan/shipping/shipped-kernel.js';
import { deviceSettings, readSettings, type Settings, UNSERVED } from '../service/settings.js';
import { noticeFor, tooLong } from '../spec/faults.js';
import { invalid } from '../spec/invalid.js';
import { matchingDevices } from '../spec/results/device-choice.js';
import type { Job } from '../spec/results/job.js';
import type { Kernel } from '../spec/results/kernel.js';
import type { Trial } from '../spec/results/trial.js';
import { NO_HISTORY } from '../tuner/history.js';
import type { Output, Tuned, TuneOptions } from '../tuner/options.js';
import { tune } from '../tuner/tune.js';
import { quote } from '../util/suggest.js';
import { JobState } from './job-state.js';
import type { TemporaryBlobs } from './temporary-blobs.js';

export interface TemporaryOptions {
  blobs: TemporaryBlobs;
  /** It may be opening while the job is checked. */
  adapter: Promise<AdapterChoice>;
  /** Gets the job each time that it changes. */
  onChange(job: Job): void;
  /** Called as soon as the runners are no longer needed. */
  endRunners(): void;
  /** An abort cancels the job, which keeps its trials. */
  signal: AbortSignal;
}

export interface TemporaryJob {
  job: Job;
  /** In the order in which they ended. */
  trials: Trial[];
  kernel(query?: WinnerQuery): Kernel;
  output(buffer: string, query?: WinnerQuery): Uint8Array;
}

/** Checks a job and tunes it from this process, with no store and no history. */
export async function runTemporaryJob(document: unknown, options: TemporaryOptions): Promise<TemporaryJob> {
  const { blobs, signal } = options;
  const settings = readSettings({ ...UNSERVED, WGTUNE_DATABASE_URL: undefined });
  // As the API would get it.
  const spec = await admit(JSON.parse(jobJson(document)), blobs);
  const files = await blobs.find(blobIdsOf(spec));
  const state = new JobState(spec, await validate(spec, files), options.onChange);
  const scratchFolder = join(blobs.folder, 'scratch');
  const device = openDevice(await options.adapter, spec.device, { settings, blobFolder: blobs.folder, scratchFolder });
  const { limits } = device.info;

  const stopper = new AbortController();
  const cancel = (): void => stopper.abort(signal.reason);
  signal.addEventListener('abort', cancel);
  const { WGTUNE_MAX_JOB_SECONDS: maxSeconds } = settings;
  const deadline = setTimeout(() => stopper.abort(tooLong(maxSeconds)), maxSeconds * 1000);
  const release = (): void => {
    device.close();
    options.endRunners();
  };
  const kept = { outputs: [] as Output[], bytes: new Map<string, Uint8Array>() };
  const tuning: TuneOptions = {
    device,
    history: NO_HISTORY,
    save: async (records, result) => state.record(records, result),
    async keepBlob(id) {
      kept.bytes.set(id, new Uint8Array(await readFile(join(scratchFolder, id))));
      return id;
    },
  };
  const finish = ({ result, outputs }: Tuned): void => {
    release();
    kept.outputs = outputs;
    state.finish(result);
  };
  try {
    signal.throwIfAborted();
    await tune(new JobPlan(spec, files, limits), { ...tuning, finish }, stopper.signal);
  } catch (error) {
    if (signal.aborted) state.cancel();
    else state.fail(noticeFor(error));
  } finally {
    clearTimeout(deadline);
    signal.removeEventListener('abort', cancel);
    release();
  }
  const { job, trials } = state;
  return {
    job,
    trials,
    kernel(query = {}) {
      const { best, ...where } = chooseWinner(job, query);
      return shippedKernel(spec, { ...where, blobs: files, limits }, best);
    },
    output: (buffer, query = {}) => kept.bytes.get(keptOutput(job, kept.outputs, buffer, query)) as Uint8Array,
  };
}

/** Nothing else could take the job, so a request that no adapter meets is a fault in it. */
function openDevice(
  { adapter, ranked }: AdapterChoice,
  request: string | undefined,
  { settings, ...folders }: { settings: Settings; blobFolder: string; scratchFolder: string },
): Device & { close(): void } {
  const name = adapter?.info.name ?? '';
  const id = deviceId(settings.WGTUNE_MACHINE ?? hostname(), name);
  if (adapter && matchingDevices(request ?? '', [{ id, name }]).length > 0)
    return localDevice(adapter, { ...deviceSettings(settings), ...folders, id });
  const names = ranked.map((each) => each.name).join(', ');
  throw invalid('/device', `No adapter of this machine matches ${quote(request ?? '')}. It has: ${names}.`);
}
