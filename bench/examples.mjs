// Each example's gain over its author's constants, as a Markdown table.
// Usage: node bench/examples.mjs [--small] [example...]
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { loadJobFile } from '../dist/cli/job-file/load.js';
import { packagePath } from '../dist/util/package.js';
import { loadAverage } from './support/format.mjs';
import { IDLE_MS, withService } from './support/service.mjs';

const COLUMNS = ['Example', 'Default', 'Best', 'Gain', 'Best config', 'Trials', 'Seconds', 'Failures', 'Warnings'];
const SMALL_TRIALS = 8;

const { values: options, positionals } = parseArgs({ options: { small: { type: 'boolean' } }, allowPositionals: true });
const jobPath = (name) => packagePath(`examples/${name}/job.yaml`);
const names = positionals.length
  ? positionals
  : readdirSync(packagePath('examples')).filter((name) => existsSync(jobPath(name)));

const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);
const microseconds = (ms) => `${(1000 * ms).toFixed(1)} µs`;

async function load(name) {
  const { job } = await loadJobFile(jobPath(name));
  if (!options.small) return job;
  const sizes = JSON.parse(readFileSync(packagePath('test/support/example-sizes.json'), 'utf8'))[name];
  return { ...job, problem: { ...job.problem, ...sizes }, search: { maxTrials: SMALL_TRIALS } };
}

async function countFailures(service, job) {
  const { items: causes } = await service.call(`/v1/jobs/${job.id}/failures?group=cause&limit=100`);
  const counts = new Map();
  for (const { count, example } of causes) {
    counts.set(example.status, (counts.get(example.status) ?? 0) + count);
    if (example.status === 'unsupported') continue;
    console.error(`${job.name} ${JSON.stringify(example.config)}: ${example.error.message}`);
    process.exitCode = 1;
  }
  return [...counts].map(([status, count]) => `${count} ${status}`);
}

async function figures(service, { job, seconds }) {
  const { timeMs, speedup, config } = job.best;
  const settings = Object.entries(config).map(([name, value]) => `${name}=${value}`);
  return [
    speedup ? microseconds(timeMs * speedup) : 'failed',
    microseconds(timeMs),
    speedup ? `${speedup.toFixed(2)}×` : '',
    `\`${settings.join(' ')}\``,
    job.progress.done,
    seconds.toFixed(1),
    (await countFailures(service, job)).join(', ') || 'none',
    job.warnings.map(({ code }) => code).join(', ') || 'none',
  ];
}

await withService({}, async (service) => {
  printRow(COLUMNS);
  printRow(COLUMNS.map(() => '---'));
  const devices = new Set();
  for (const name of names) {
    try {
      const spec = await load(name);
      if (!options.small) await sleep(IDLE_MS);
      const run = await service.run(spec);
      devices.add(run.job.device.name);
      printRow([name, ...(await figures(service, run))]);
    } catch (error) {
      console.error(`${name}: ${error.message}`);
      process.exitCode = 1;
    }
  }
  console.log(`\nOn ${[...devices].join(', ')}; ${loadAverage()}.`);
});
