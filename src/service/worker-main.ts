import { Signals } from '../queue/signals.js';
import type { CounterStore } from '../store/counters.js';
import { openStore } from '../store/store.js';
import { Rig } from '../worker/rig.js';
import { RunnerPool } from '../worker/runner-pool.js';
import { Worker } from '../worker/worker.js';
import { createLog } from './log.js';
import { readSettings } from './settings.js';

const adapter = process.argv[2] as string;
const settings = readSettings();
const log = createLog(settings).child({ device: adapter });
let counters: CounterStore | undefined;
const pool = new RunnerPool({ adapter, forceWallClock: settings.WGTUNE_TIMER === 'wall-clock' }, (slot, cause) => {
  log.warn({ slot, cause }, 'Replacing a runner');
  counters?.add('runner_restarts', adapter);
});

// Until there is a worker there is no job to hand back, and the runners end by themselves once this process has.
let stop = (): void => process.exit(0);
// The channel closes when the supervisor asks for a stop, and also when it is killed.
for (const event of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(event, () => stop());
if (!process.connected) stop();

try {
  const dataDir = settings.WGTUNE_DATA_DIR;
  const [store, rig] = await Promise.all([openStore(dataDir, 'worker'), Rig.open(pool, settings.WGTUNE_RUNNERS)]);
  counters = store.counters;
  const signals = new Signals();
  signals.link(process);
  const worker = new Worker({
    store,
    signals,
    rig,
    dataDir,
    memoryBytes: settings.WGTUNE_DEVICE_MEMORY_MB * 2 ** 20,
    maxJobSeconds: settings.WGTUNE_MAX_JOB_SECONDS,
    log,
  });
  stop = () => worker.stop();
  await worker.run();
  await store.close();
} catch (error) {
  log.error({ err: error }, 'The worker cannot go on');
  process.exitCode = 1;
}
await pool.close();
process.exit();
