// `wgtune/capture`. It runs in any JavaScript runtime, so nothing here may import from Node.
import { DEFAULT_TOP, jobsFrom } from './jobs/index.js';
import { MemoryData } from './memory-data.js';
import type { Profile } from './profile.js';
import { startRecorder } from './recorder/index.js';
import { PROFILE_FILE, profileText, saveCapture } from './save.js';

export type { Profile, ProfiledKernel, ProfiledSize } from './profile.js';

export interface RecordOptions {
  /** How many of the hottest kernels get jobs. Default 20. */
  top?: number;
  /** The most bytes of the application's data to hold. Default 1 GiB. */
  maxDataBytes?: number;
}

export interface Recording {
  /** Ends the recording. Every call gives the same capture. */
  stop(): Promise<Capture>;
}

export interface Capture {
  profile: Profile;
  /** What `wgtune capture` would write, by path from its folder. */
  files: Map<string, string | Uint8Array>;
  /** Writes those files. It needs Node's file system, which Deno and Bun have too. */
  save(folder: string): Promise<void>;
}

/**
 * Records the compute kernels that run from now on. Give it the `GPU` object before any device is made from it: a device
 * that exists already can be given too, but only what is made on it afterwards is captured.
 */
export function record(
  target: GPU | GPUAdapter | GPUDevice | undefined = (globalThis as { navigator?: NavigatorGPU }).navigator?.gpu,
  { top = DEFAULT_TOP, maxDataBytes }: RecordOptions = {},
): Recording {
  if (!target || !['requestAdapter', 'requestDevice', 'queue'].some((member) => member in target))
    throw new TypeError('record() needs a GPU, a GPUAdapter or a GPUDevice. In Node, give it what create() returns.');
  const data = new MemoryData();
  const recorder = startRecorder({ sink: data, maxDataBytes });
  recorder.watch(target);
  const finish = async (): Promise<Capture> => {
    const jobs = jobsFrom(await recorder.stop(), (id) => data.read(id), top);
    const contents = [...jobs.data].map(([path, id]) => [path, data.read(id)] as const);
    return {
      profile: jobs.profile,
      files: new Map<string, string | Uint8Array>([[PROFILE_FILE, profileText(jobs)], ...jobs.texts, ...contents]),
      async save(folder) {
        if (!globalThis.process?.getBuiltinModule) throw new Error('There is no file system here. Use `files`.');
        saveCapture(folder, jobs, (id, path) => process.getBuiltinModule('node:fs').writeFileSync(path, data.read(id)));
      },
    };
  };
  let finished: Promise<Capture> | undefined;
  return { stop: () => (finished ??= finish()) };
}
