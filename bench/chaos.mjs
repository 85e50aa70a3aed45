// Runs jobs while processes are killed and frozen and PostgreSQL restarts, then checks every job. Linux only.
// Usage: node bench/chaos.mjs [embedded|fleet] [--seed 1] [--jobs 200] [--kills 100] [--restarts 3] [--log file]
import { parseArgs } from 'node:util';
import { sum } from '../dist/util/collections.js';
import { MODES } from '../test/chaos/cluster.mjs';
import { runChaos } from '../test/chaos/run.mjs';
import { loadAverage } from './support/format.mjs';

const DEFAULTS = { seed: 1, jobs: 200, kills: 100, restarts: 3 };

const options = Object.fromEntries([...Object.keys(DEFAULTS), 'log'].map((name) => [name, { type: 'string' }]));
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const counts = Object.fromEntries(
  Object.entries(DEFAULTS).map(([name, usual]) => [name, Number(values[name] ?? usual)]),
);

for (const mode of positionals.length > 0 ? positionals : MODES) {
  if (!MODES.includes(mode)) throw new Error(`The mode must be ${MODES.join(' or ')}, not "${mode}".`);
  const startMs = performance.now();
  const { records, faults, ...run } = await runChaos({ mode, logFile: values.log, ...counts });
  const succeeded = records.filter(({ job }) => job.status === 'succeeded').length;
  const trials = sum(records.map((record) => record.trials.length));
  console.log(`${mode}, seed ${counts.seed}: ${((performance.now() - startMs) / 1000).toFixed(0)} s, ${loadAverage()}`);
  console.log(`${records.length} jobs accepted, ${succeeded} succeeded, ${trials} trials, ${faults.length} faults`);
  const lent = sum(records.map(({ seen }) => seen.filter(({ data }) => data.measuredOn).length));
  console.log({ lent, ...run });
  for (const fault of faults) console.log(`  ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
