import { join } from 'node:path';
import { embeddedQueue, type JobQueue } from '../queue/job-queue.js';
import { Signals } from '../queue/signals.js';
import { openStore } from '../store/store.js';
import { Rig } from '../worker/rig.js';
import type { RunnerPool } from '../worker/runner-pool.js';
import { Worker } from '../worker/worker.js';
import { joinFleet } from './fleet.js';
import { createLog } from './log.js';
import type { Settings } from './settings.js';

/** Makes this process the worker of a pool's device, until a signal or its parent stops it. */
export async function runWorker(settings: Settings, pool: RunnerPool): Promise<void> {
  const { WGTUNE_DATA_DIR: dataDir, WGTUNE_DATABASE_URL: url } = settings;
  let worker: Worker | undefined;
  // Until there is a worker there is no job to hand back, and the runners end by themselves once this process has.
  const stop = (): void => (worker ? worker.stop() : process.exit(0));
  // The channel closes when the supervisor asks for a stop, and also when it is killed.
  for (const event of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(event, stop);
  if (process.connected === false) stop();

  const [store, rig] = await Promise.all([
    openStore(dataDir, 'worker', url),
    Rig.open(pool, { machine: settings.WGTUNE_MACHINE, runners: settings.WGTUNE_RUNNERS }),
  ]);
  const { device } = rig;
  const signals = new Signals();
  // The workers of a host share their supervisor's connection for signals.
  if (process.connected) signals.link(process);
  const fleet = process.connected ? undefined : await joinFleet(settings, signals, ['queue']);
  const openQueue = async (): Promise<JobQueue> => {
    if (!url) return embeddedQueue(store, device);
    const { FleetQueue } = await import('../queue/fleet-queue.js');
    return FleetQueue.open(url, store, device, (error) => worker?.log.warn({ err: error }, 'The queue met a fault'));
  };
  worker = new Worker({
    store,
    signals,
    rig,
    openQueue,
    folder: join(dataDir, 'work', device.id),
    memoryBytes: settings.WGTUNE_DEVICE_MEMORY_MB * 2 ** 20,
    maxJobSeconds: settings.WGTUNE_MAX_JOB_SECONDS,
    log: createLog(settings).child({ device: device.name, deviceId: device.id }),
  });
  pool.onReplace = (slot, cause) => {
    worker?.log.warn({ slot, cause }, 'Replacing a runner');
    store.counters.add('runner_restarts', device.name);
  };
  await worker.run();
  await Promise.all([store.close(), fleet?.stop()]);
}
