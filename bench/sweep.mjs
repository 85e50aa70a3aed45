// An exhaustive job over HTTP, beside a plain compile-then-time loop and the true times on a busy GPU.
// Usage: node bench/sweep.mjs [job file] [--runs 10] [--two-core-runs 2] [--skip-plain] [--out results.json]
import { readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { median } from '../dist/timing/statistics.js';
import { minBy } from '../dist/util/collections.js';
import { packagePath } from '../dist/util/package.js';
import { measureDirectly } from './support/direct.mjs';
import { percent, spread } from './support/format.mjs';
import { withQuietService } from './support/service.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '10' },
    'two-core-runs': { type: 'string', default: '2' },
    'skip-plain': { type: 'boolean' },
    out: { type: 'string' },
  },
});
const spec = JSON.parse(readFileSync(positionals[0] ?? packagePath('test/jobs/gemm-384.json'), 'utf8'));

const direct = await measureDirectly(spec, { skipPlain: options['skip-plain'] });
console.log(
  `${spec.name} on ${direct.device}: ${direct.times.length} configs, the best ${direct.bestMs.toPrecision(4)} ms`,
);
if (direct.plainSeconds) {
  const loss = direct.lossOf(minBy(direct.times, ({ plainMs }) => plainMs));
  console.log(`Plain loop: ${direct.plainSeconds.toFixed(1)} s, and its winner is ${percent(loss)} off`);
}

function runOnce(cores) {
  return withQuietService({ cores }, async (service) => {
    const { job, seconds } = await service.run(spec);
    const trials = await service.fastestTrials(job);
    const errors = trials.slice(0, 10).map((trial) => Math.abs(trial.timeMs / direct.busyMs(trial) - 1));
    const isCovered = Math.abs(job.best.timeMs - direct.busyMs(job.best)) <= job.best.uncertaintyMs;
    // With every compiler busy throughout, this is how long compiling alone would take on this host.
    const compileSeconds = job.phasesMs.compile / 1000 / (cores ?? availableParallelism());
    const run = {
      seconds,
      compileSeconds,
      loss: direct.lossOf(job.best),
      leaderError: Math.max(...errors),
      isCovered,
      job,
      trials,
    };
    const phases = Object.entries(job.phasesMs).map(([phase, ms]) => `${phase} ${Math.round(ms)}`);
    const warnings = job.warnings.map(({ code }) => code);
    console.log(
      `  ${seconds.toFixed(2)} s, ${trials.length} ok, winner ${percent(run.loss)} off, ten fastest within ${percent(run.leaderError)},`,
      `${job.retakes} retakes ${warnings.join(' ')} [${phases.join(', ')}]`,
    );
    return run;
  });
}

async function series(title, count, cores) {
  const runs = [];
  while (runs.length < count) runs.push(await runOnce(cores));
  if (count === 0) return runs;
  const seconds = runs.map((run) => run.seconds);
  const tally = (holds) => `${runs.filter(holds).length} of ${count}`;
  const gain = direct.plainSeconds
    ? `, ${(direct.plainSeconds / median(seconds)).toFixed(1)} times the plain loop`
    : '';
  const leaderErrors = runs.map((run) => run.leaderError);
  console.log(`${title}: ${spread(seconds)} s${gain}`);
  console.log(`  compiling, for each core: ${spread(runs.map((run) => run.compileSeconds))} s`);
  console.log(`  the job over compiling alone: ${spread(runs.map((run) => run.seconds / run.compileSeconds))}`);
  console.log(`  winner within 1 % in ${tally(({ loss }) => loss <= 0.01)}`);
  console.log(`  its uncertainty covers the true time in ${tally((run) => run.isCovered)}`);
  console.log(`  worst error among the ten fastest: ${spread(leaderErrors, percent)}`);
  return runs;
}

const allCores = await series('All cores', Number(options.runs));
const twoCores = await series('Two cores', Number(options['two-core-runs']), 2);
if (options.out) writeFileSync(options.out, JSON.stringify({ direct, allCores, twoCores }));
