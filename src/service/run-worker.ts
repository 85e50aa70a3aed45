import type { OpenAdapter } from '../hosts/node/dawn-runners.js';
import { Signals } from '../queue/signals.js';
import { openStore } from '../store/store.js';
import type { Worker } from '../worker/worker.js';
import { createWorker } from './create-worker.js';
import { joinFleet } from './fleet.js';
import type { Settings } from './settings.js';

/** Makes this process the worker of an adapter, until a signal or its parent stops it. */
export async function runWorker(settings: Settings, opening: Promise<OpenAdapter>): Promise<void> {
  let worker: Worker | undefined;
  // Until there is a worker there is no job to hand back, and the runners end by themselves once this process has.
  const stop = (): void => (worker ? worker.stop() : process.exit(0));
  // The channel closes when the supervisor asks for a stop, and also when it is killed.
  for (const event of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(event, stop);
  if (process.connected === false) stop();

  const [store, adapter] = await Promise.all([
    openStore(settings.WGTUNE_DATA_DIR, 'worker', settings.WGTUNE_DATABASE_URL),
    opening,
  ]);
  const signals = new Signals();
  // The workers of a host share their supervisor's connection for signals.
  if (process.connected) signals.link(process);
  const fleet = process.connected ? undefined : await joinFleet(settings, signals, ['queue']);
  ({ worker } = await createWorker(settings, { adapter, store, signals }));
  await worker.run();
  await Promise.all([store.close(), fleet?.stop()]);
}
