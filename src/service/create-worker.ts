import { join } from 'node:path';
import type { OpenAdapter } from '../hosts/node/dawn-runners.js';
import { localDevice } from '../hosts/node/local-device.js';
import { embeddedQueue, type JobQueue } from '../queue/job-queue.js';
import type { Signals } from '../queue/signals.js';
import type { DeviceInfo } from '../spec/results/device.js';
import type { Store } from '../store/store.js';
import { Worker } from '../worker/worker.js';
import { identifyDevice } from './device-identity.js';
import { createLog } from './log.js';
import { deviceSettings, type Settings } from './settings.js';

export interface WorkerParts {
  adapter: OpenAdapter;
  store: Store;
  signals: Signals;
  /** Set for a worker that is there for one job. In a fleet it takes its turn at the others' too. */
  jobId?: string;
}

/** The worker of one of this machine's adapters, as the settings have it. */
export async function createWorker(
  settings: Settings,
  { adapter, store, signals, jobId }: WorkerParts,
): Promise<{ worker: Worker; info: DeviceInfo }> {
  const { WGTUNE_DATA_DIR: dataDir, WGTUNE_DATABASE_URL: url } = settings;
  const id = await identifyDevice(settings, store.devices, adapter.info.name);
  const info = { id, ...adapter.info };
  const log = createLog(settings).child({ device: info.name, deviceId: id });
  const openQueue = async (): Promise<JobQueue> => {
    if (!url) return embeddedQueue(store, info, jobId);
    const { FleetQueue } = await import('../queue/fleet-queue.js');
    return FleetQueue.open(url, store, info, (error) => log.warn({ err: error }, 'The queue met a fault'));
  };
  const worker = new Worker({
    info,
    store,
    signals,
    log,
    openQueue,
    folder: join(dataDir, 'work', id),
    maxJobSeconds: settings.WGTUNE_MAX_JOB_SECONDS,
    preparesDevice: jobId === undefined,
    createDevice: (hooks) =>
      localDevice(adapter, { ...hooks, ...deviceSettings(settings), id, blobFolder: store.blobFolder }),
  });
  return { worker, info };
}
