// Whether the winner holds: tunes each job many times, alone and beside another process's bursts of GPU work, and
// judges every result by a later measurement of all configs on a busy GPU.
// Usage: node bench/trust.mjs [job file...] [--runs 20] [--burst-runs 20] [--idle-ms 0] [--out results.json]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { findAdapters } from '../dist/hosts/node/adapters.js';
import { packagePath } from '../dist/util/package.js';
import { measureDirectly } from './support/direct.mjs';
import { percent, spread } from './support/format.mjs';
import { withService } from './support/service.mjs';

const JOBS = ['test/jobs/gemm-384.json', 'bench/jobs/triad.json', 'bench/jobs/small-gemv.json'];
const CLOSE = 0.01;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '20' },
    'burst-runs': { type: 'string', default: '20' },
    'idle-ms': { type: 'string', default: '0' },
    out: { type: 'string' },
  },
});
const files = positionals.length > 0 ? positionals : JOBS.map((file) => packagePath(file));
const subjects = files.map((file) => ({ spec: JSON.parse(readFileSync(file, 'utf8')), quiet: [], bursts: [] }));

async function tuneAll(service, condition, count) {
  for (let seed = 0; seed < count; seed++) {
    for (const subject of subjects) {
      await sleep(Number(options['idle-ms']));
      const run = await service.run({ ...subject.spec, search: { ...subject.spec.search, seed } });
      subject[condition].push({ ...run, trials: options.out && (await service.fastestTrials(run.job)) });
    }
  }
}

async function besideBursts(work) {
  const { env } = await findAdapters(() => {});
  const child = fork(new URL('./support/bursts-main.mjs', import.meta.url), { env: { ...process.env, ...env } });
  const ended = once(child, 'exit');
  await Promise.race([once(child, 'message'), ended]);
  await work().finally(() => child.connected && child.disconnect());
  if ((await ended)[0] !== 0) throw new Error('The process that loads the GPU failed.');
}

function report(title, runs, truth) {
  if (runs.length === 0) return;
  const isClose = ({ job }) => truth.lossOf(job.best) <= CLOSE;
  const isWarned = ({ job }) => job.warnings.some(({ code }) => code === 'noisy' || code === 'clock-drift');
  const errorOf = ({ job }) => job.best.timeMs - truth.busyMs(job.best);
  const count = (holds) => `${runs.filter(holds).length} of ${runs.length}`;
  const over = (value, format) => spread(runs.map(value), format);
  console.log(`  ${title}: ${over((run) => run.seconds)} s`);
  console.log(`    within 1 % in ${count(isClose)}, off by ${over(({ job }) => truth.lossOf(job.best), percent)}`);
  console.log(
    `    warned in ${count(isWarned)}, and wrong without a warning in ${count((run) => !isClose(run) && !isWarned(run))}`,
  );
  console.log(
    `    its uncertainty, ${over(({ job }) => job.best.uncertaintyMs / job.best.timeMs, percent)}, covers the later time in`,
    `${count((run) => Math.abs(errorOf(run)) <= run.job.best.uncertaintyMs)}: off by ${over((run) => errorOf(run) / run.job.best.timeMs, percent)}`,
  );
}

await withService({}, async (service) => {
  await tuneAll(service, 'quiet', Number(options.runs));
  await besideBursts(() => tuneAll(service, 'bursts', Number(options['burst-runs'])));
});
const save = () => options.out && writeFileSync(options.out, JSON.stringify(subjects));
save();
for (const subject of subjects) {
  const truth = await measureDirectly(subject.spec, { skipPlain: true });
  const close = truth.times.filter((time) => truth.lossOf(time) <= CLOSE).length;
  console.log(
    `${subject.spec.name} on ${truth.device}: the best takes ${truth.bestMs.toPrecision(4)} ms,`,
    `and ${close} of ${truth.times.length} configs are within 1 % of it`,
  );
  report('Alone', subject.quiet, truth);
  report('Beside bursts', subject.bursts, truth);
  subject.truth = truth.times;
  save();
}
