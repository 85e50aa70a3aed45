import { DawnRunners } from '../hosts/node/dawn-runners.js';
import { createLog } from './log.js';
import { runWorker } from './run-worker.js';
import { readSettings } from './settings.js';

const adapter = process.argv[2] as string;
const settings = readSettings();
const runners = new DawnRunners();
try {
  await runWorker(settings, runners.open(adapter));
} catch (error) {
  createLog(settings).error({ err: error, device: adapter }, 'The worker cannot go on');
  process.exitCode = 1;
}
await runners.close();
process.exit();
