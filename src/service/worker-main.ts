import { RunnerPool } from '../worker/runner-pool.js';
import { createLog } from './log.js';
import { runWorker } from './run-worker.js';
import { readSettings } from './settings.js';

const adapter = process.argv[2] as string;
const settings = readSettings();
const pool = new RunnerPool({ adapter, forceWallClock: settings.WGTUNE_TIMER === 'wall-clock' });
try {
  await runWorker(settings, pool);
} catch (error) {
  createLog(settings).error({ err: error, device: adapter }, 'The worker cannot go on');
  process.exitCode = 1;
}
await pool.close();
process.exit();
