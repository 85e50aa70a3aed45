// Reloads a guest's page and cuts its connection, in turn, while it runs jobs in Chromium. Exits with 1 on a fault.
// Usage: node bench/reconnects.mjs [blows]
import { launchChromium } from '../test/support/chromium.mjs';
import { runWithReconnects } from '../test/support/reconnects.mjs';
import { loadAverage, spread } from './support/format.mjs';
import { withService } from './support/service.mjs';

const BLOWS = Number(process.argv[2] ?? 50);
const CONFIGS = 60;

const seconds = (ms) => (ms / 1000).toFixed(2);
const browser = await launchChromium({ webgpu: true });
const { faults, trials, jobs, devices, firstTrialMs, resumeMs } = await withService(
  { env: { WGTUNE_WORKERS: '0' } },
  ({ url }) => runWithReconnects({ serviceUrl: url, browser, blows: BLOWS, configs: CONFIGS }),
).finally(() => browser.close());

console.log(`From opening the link to the first stored trial: ${seconds(firstTrialMs)} s, ${loadAverage()}`);
for (const [kind, times] of Object.entries(resumeMs).filter(([, each]) => each.length > 0))
  console.log(`${times.length} times ${kind}: two more trials were stored after ${spread(times, seconds)} s`);
console.log(
  `${jobs} jobs, ${trials} trials, ${devices} device(s), ${faults.length} lost, doubled, failed or run again`,
);
for (const fault of faults) console.log(`  ${fault}`);
process.exitCode = Number(faults.length > 0 || devices !== 1);
