// The real worker on a stand-in GPU. Arguments: a recording's path, the time of a compile in ms, and the runners.
import { runWorker } from '../../dist/service/run-worker.js';
import { readSettings } from '../../dist/service/settings.js';
import { readRecordedTimes } from './recorded-times.mjs';
import { replayedAdapter } from './replayed-adapter.mjs';

const [path, compileMs, runners] = process.argv.slice(2);
const adapter = replayedAdapter(readRecordedTimes(path), Number(compileMs));
await runWorker(readSettings({ WGTUNE_RUNNERS: Number(runners) }), Promise.resolve(adapter));
process.exit();
