// Whether a browser's poor clock still finds the winner, on a GPU host with no browser: the page's device code runs under
// Node on Dawn, and joins over a real WebSocket. Each result is judged by a direct measurement of all configs.
// Usage: node bench/guest-timing.mjs [job file...] [--runs 20] [--direct-runs 5] [--clock rounded] [--delay-ms 50] [--small]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { findAdapters } from '../dist/hosts/node/adapters.js';
import { median } from '../dist/timing/statistics.js';
import { packagePath } from '../dist/util/package.js';
import { startGuestServer } from '../test/support/guest-server.mjs';
import { measureDirectly } from './support/direct.mjs';
import { percent, spread } from './support/format.mjs';

const JOBS = ['test/jobs/gemm-384.json', 'bench/jobs/triad.json', 'bench/jobs/small-gemv.json'];
const CLOCKS = {
  rounded: { rounds: true, close: 0.02, comparesDelays: true },
  'no-timestamps': { lacksTimestamps: true, close: 0.03 },
  'slow-read-backs': { pollMs: 100, close: 0.03 },
};
/** For a smoke test on a software adapter. Its figures mean nothing. */
const SMALL = { sizes: { 'gemm-384': 64, 'small-gemv': 64 }, size: 16_384, valuesEach: 2, parameters: 2 };
const WARNINGS = ['noisy', 'clock-drift', 'coarse-timer', 'wall-clock'];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string' },
    'direct-runs': { type: 'string', default: '5' },
    clock: { type: 'string', multiple: true, default: Object.keys(CLOCKS) },
    'delay-ms': { type: 'string', default: '50' },
    small: { type: 'boolean' },
  },
});
const runCount = Number(options.runs ?? (options.small ? 1 : 20));
const roundTripMs = Number(options['delay-ms']);
const unknown = options.clock.find((name) => !Object.hasOwn(CLOCKS, name));
if (unknown) throw new Error(`--clock is ${unknown}, but must be one of ${Object.keys(CLOCKS).join(', ')}.`);

function madeSmall(spec) {
  const fewer = ([name, values], index) => [name, values.slice(0, index < SMALL.parameters ? SMALL.valuesEach : 1)];
  const engines = spec.engines.map(({ default: _default, parameters, ...engine }) => ({
    ...engine,
    parameters: Object.fromEntries(Object.entries(parameters).map(fewer)),
  }));
  return { ...spec, engines, problem: { ...spec.problem, N: SMALL.sizes[spec.name] ?? SMALL.size } };
}

/** The driver keeps compiled shaders, as under a browser. The first run fills its cache, and the median leaves that out. */
async function tuneMany(spec, truth, clock, delayMs, count) {
  const { env } = await findAdapters(() => {});
  const server = await startGuestServer({ delayMs: delayMs / 2 });
  const guest = fork(new URL('./support/guest-main.mjs', import.meta.url), [server.origin, JSON.stringify(clock)], {
    env: { ...process.env, ...env },
  });
  const ended = once(guest, 'exit');
  const unlessEnded = (work) => Promise.race([work, ended.then(() => Promise.reject(new Error('The guest ended.')))]);
  const runs = [];
  try {
    for (let seed = 1; seed <= count; seed++) {
      await unlessEnded(server.guest());
      const startMs = performance.now();
      const { job } = await unlessEnded(server.run({ ...spec, search: { ...spec.search, seed } }));
      if (job.status !== 'succeeded') throw new Error(`The job ${job.status}: ${job.error?.message}`);
      const seconds = (performance.now() - startMs) / 1000;
      runs.push({ job, seconds });
      const phases = Object.entries(job.phasesMs).map(([phase, ms]) => `${phase} ${Math.round(ms)}`);
      console.error(
        `    ${seconds.toFixed(2)} s, winner ${percent(truth.lossOf(job.best))} off, ${job.retakes} retakes`,
        `${job.warnings.map(({ code }) => code).join(' ')} [${phases.join(', ')}]`,
      );
    }
    return runs;
  } finally {
    await server.close();
    await ended;
  }
}

function report(title, runs, truth, close) {
  const isClose = ({ job }) => truth.lossOf(job.best) <= close;
  const codesOf = ({ job }) => job.warnings.map(({ code }) => code).filter((code) => WARNINGS.includes(code));
  const count = (holds) => `${runs.filter(holds).length} of ${runs.length}`;
  const over = (value, format) => spread(runs.map(value), format);
  console.log(`  ${title}: ${over((run) => run.seconds)} s`);
  console.log(
    `    within ${percent(close)} in ${count(isClose)}, off by ${over(({ job }) => truth.lossOf(job.best), percent)}`,
  );
  console.log(
    `    its time differs from the true one by ${over(({ job }) => job.best.timeMs / truth.busyMs(job.best) - 1, percent)}`,
  );
  console.log(
    `    warned in ${count((run) => codesOf(run).length > 0)} (${[...new Set(runs.flatMap(codesOf))].join(', ')}),`,
    `and wrong without a warning in ${count((run) => !isClose(run) && codesOf(run).length === 0)}`,
  );
}

for (const file of positionals.length > 0 ? positionals : JOBS.map((each) => packagePath(each))) {
  const whole = JSON.parse(readFileSync(file, 'utf8'));
  const spec = options.small ? madeSmall(whole) : whole;
  const truth = await measureDirectly(spec, { skipPlain: true });
  console.log(
    `${spec.name} on ${truth.device}: the best of ${truth.times.length} takes ${truth.bestMs.toPrecision(4)} ms`,
  );
  for (const name of options.clock) {
    const clock = CLOCKS[name];
    const delayed = await tuneMany(spec, truth, clock, roundTripMs, runCount);
    report(`${name}, with a round trip of ${roundTripMs} ms`, delayed, truth, clock.close);
    if (!clock.comparesDelays || roundTripMs === 0 || options['direct-runs'] === '0') continue;
    const direct = await tuneMany(spec, truth, clock, 0, Math.min(runCount, Number(options['direct-runs'])));
    report(`${name}, with no delay`, direct, truth, clock.close);
    const [slow, quick] = [delayed, direct].map((runs) => median(runs.map(({ seconds }) => seconds)));
    console.log(`    the delay makes it ${(slow / quick).toFixed(2)} times as long`);
  }
}
