import type { RunnerOptions } from '../../runtime/protocol.js';
import { readsBackSlowly } from '../../timing/coarse-timer.js';
import { clamp } from '../../util/collections.js';
import { messageOf } from '../../util/errors.js';
import { pause } from '../../util/promises.js';
import { DeviceUnavailable, RunnerDied } from '../device.js';
import type { Pacer } from '../pacer.js';
import { RunnerDevice } from '../runner-device.js';
import type { Runner } from '../runners/runner.js';

/** After a crash, a browser has no adapter until it has started its GPU process again. */
const RETRIES_MS = [250, 1000, 3000, 6000];
/** A page cannot end a kernel that hangs. A system that resets its GPU for that has done so by now. */
const OPENING_MS = 30_000;
const STUCK = 'The GPU does not answer. A kernel may still be running on it.';
/** Each runner holds a copy of the data, and a browser compiles in one process anyway. */
const RUNNERS = { coresForEach: 4, most: 3 };
const MEMORY_BYTES = 2 ** 29;

export interface GuestDeviceOptions {
  /** Starts a runtime that has no device yet. */
  startRunner(): Runner;
  /** A browser chooses its own. */
  adapter?: string;
  cores: number;
  pacer: Pacer;
  clearBlobs(): void;
  /** An abort ends all runners. */
  signal: AbortSignal;
}

/** Opens the device that a page offers, and finds out what its timer is worth. */
export async function openGuestDevice(options: GuestDeviceOptions): Promise<RunnerDevice> {
  const { adapter = '', cores, pacer, signal } = options;
  const alive = new Set<Runner>();
  let device: RunnerDevice | undefined;
  signal.addEventListener('abort', () => {
    device?.close();
    for (const runner of alive) runner.kill();
  });

  const open = async (wanted: RunnerOptions, retriesMs: number[] = []) => {
    for (let attempt = 0; ; attempt++) {
      if (signal.aborted) throw new DeviceUnavailable('The device is being closed.');
      const runner = options.startRunner();
      alive.add(runner);
      void runner.ended.then(() => alive.delete(runner));
      const opening = runner.call('open', wanted);
      runner.killUnless(opening, OPENING_MS);
      try {
        return { runner, info: await opening };
      } catch (error) {
        if (error instanceof RunnerDied && error.wasKilled) throw new DeviceUnavailable(STUCK);
        runner.kill();
        const waitMs = retriesMs[attempt];
        if (waitMs === undefined) throw new DeviceUnavailable(messageOf(error));
        await pause(waitMs, signal);
      }
    }
  };
  const survey = async (forceWallClock: boolean) => {
    const { runner, info } = await open({ adapter, forceWallClock }, RETRIES_MS.slice(0, 1));
    const timer = await runner.call('surveyTimer');
    if (!timer) runner.kill();
    return { runner, info, timer, forceWallClock };
  };

  const first = await survey(false);
  const { runner, info, timer, forceWallClock } = first.timer ? first : await survey(true);
  const early = [runner];
  // Only one runner's batches can be in flight together.
  const isAlone = info.software || (timer && readsBackSlowly(timer));
  device = new RunnerDevice({
    info: { ...info, id: '' },
    launch: async () => early.shift() ?? (await open({ adapter, forceWallClock, timer }, RETRIES_MS)).runner,
    runnerCount: isAlone ? 1 : clamp(Math.floor(cores / RUNNERS.coresForEach), 1, RUNNERS.most),
    memoryBytes: MEMORY_BYTES,
    hasWatchdog: !info.software,
    clearBlobs: async () => options.clearBlobs(),
    timer,
    pacer,
  });
  return device;
}
