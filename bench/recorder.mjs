// Shows what the capture's recorder costs an application: memory over 100,000 dispatches, and run time.
// Usage: node bench/recorder.mjs [memory|time|cpu] [rounds]
import { execFileSync } from 'node:child_process';
import { findAdapters } from '../dist/hosts/node/adapters.js';
import { median } from '../dist/timing/statistics.js';
import { packagePath } from '../dist/util/package.js';
import { loadAverage, spread } from './support/format.mjs';

const [part, rounds = 5] = process.argv.slice(2);
const MEMORY_RUNS = ['steady', 'changing sizes', 'never yielding'];
const SHORT_RUNS = ['one dispatch a submit', '100 dispatches a pass'];
/** From the first fifth of a run to its end. */
const MAX_GROWTH_MIB = 1;

const { names, env } = await findAdapters(console.error);

function run(application, mode, measure, adapter = names[0]) {
  const args = ['--expose-gc', packagePath('bench/support/recorded-main.mjs'), adapter, application, mode, measure];
  const options = { env: { ...process.env, ...env }, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
  return JSON.parse(execFileSync(process.execPath, args, options).trim().split('\n').at(-1));
}

console.log(`On ${names[0]} (${loadAverage()})`);
if (!part || part === 'memory') {
  console.log('MiB after each 20,000 dispatches, with garbage collected');
  for (const application of MEMORY_RUNS) {
    const [plain, recorded] = ['plain', 'snapshots'].map((mode) => run(application, mode, 'memory').memory);
    const row = (memory, kind) => memory.map((each) => each[kind].toFixed(1)).join(', ');
    console.log(`  ${application}`);
    for (const kind of ['heap', 'resident']) {
      console.log(`    ${kind}: ${row(recorded, kind)} (without the recorder: ${row(plain, kind)})`);
    }
    const growth = (memory) => memory.at(-1).heap - memory[0].heap;
    if (growth(recorded) - growth(plain) > MAX_GROWTH_MIB) process.exitCode = 1;
  }
}

function compareTimes(applications, adapter) {
  for (const application of applications) {
    const runs = Array.from({ length: Number(rounds) }, () =>
      ['plain', 'times', 'snapshots'].map((mode) => run(application, mode, 'time', adapter)),
    );
    const ratios = (mode) => spread(runs.map((round) => round[mode].ms / round[0].ms));
    const callUs = (mode) => (1000 * median(runs.map((round) => round[mode].ms / round[mode].dispatches))).toFixed(1);
    const kernelMs = median(runs.map((round) => round[2].kernelMs ?? 0));
    const profiled = kernelMs > 0 ? `, and ${(1000 * kernelMs).toFixed(1)} µs in the profile` : '';
    console.log(`  ${application}: times only ${ratios(1)}; with snapshots ${ratios(2)}`);
    console.log(`    a call takes ${callUs(0)} µs alone, ${callUs(2)} µs when recorded${profiled}`);
  }
}

if (!part || part === 'time') {
  console.log(`Run time under the recorder against the application's own, over ${rounds} interleaved rounds`);
  compareTimes([...SHORT_RUNS, 'longer kernel'], names[0]);
}
if (!part || part === 'cpu') {
  console.log("The same in CPU time on Dawn's null backend, which stands for a GPU that takes no time");
  compareTimes(SHORT_RUNS, 'null');
}
