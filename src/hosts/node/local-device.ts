import { rm } from 'node:fs/promises';
import { RunnerDevice, type RunnerDeviceOptions } from '../../device/runner-device.js';
import type { OpenAdapter } from './dawn-runners.js';

export interface LocalDeviceOptions
  extends Pick<RunnerDeviceOptions, 'memoryBytes' | 'confirmOwnership' | 'onRunnerReplaced'> {
  id: string;
  /** In place of the number that suits the cores. */
  runnerCount?: number;
  /** Has each of a job's blobs as a file that is named by its id. */
  blobFolder: string;
  /** For the blobs that runners write. It is removed after each case. */
  scratchFolder: string;
}

/** Windows and macOS reset a GPU that hangs, and so do Linux's drivers for one that draws a desktop. */
function hasWatchdog(): boolean {
  return process.platform !== 'linux' || !!(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

/** One of this machine's adapters, as a device for the tuner. */
export function localDevice(adapter: OpenAdapter, options: LocalDeviceOptions): RunnerDevice {
  const { id, blobFolder: stored, scratchFolder: scratch, runnerCount = adapter.runnerCount } = options;
  return new RunnerDevice({
    ...options,
    info: { id, ...adapter.info },
    runnerCount,
    hasWatchdog: !adapter.info.software && hasWatchdog(),
    clearBlobs: () => rm(scratch, { recursive: true, force: true }),
    async launch() {
      const runner = await adapter.launch();
      // Calls arrive in order, and the pool replaces a runner that has died.
      runner.call('locateBlobs', { stored, scratch }).catch(() => {});
      return runner;
    },
  });
}
