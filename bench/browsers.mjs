// Whether browsers give Dawn's verdicts: runs the test jobs, the examples and the workloads, made small, on all three.
// It also times the way from opening the link to the end of the first trial.
// Usage: node bench/browsers.mjs [--browser chromium|firefox] [--trials 6] [part of a job's name...]
import { readdirSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { loadJobFile } from '../dist/cli/job-file/load.js';
import { tune } from '../dist/library/index.js';
import { packagePath } from '../dist/util/package.js';
import { launchChromium } from '../test/support/chromium.mjs';
import { launchFirefox } from '../test/support/firefox.mjs';
import { startGuestServer } from '../test/support/guest-server.mjs';
import { loadAverage, spread } from './support/format.mjs';

const LAUNCHERS = { chromium: () => launchChromium({ webgpu: true }), firefox: launchFirefox };
const SMALLER = { 'gemm-384.json': { N: 256 }, 'saxpy.json': { N: 10_007 } };
const OPENINGS = 5;
const RNG = { threads: [16], blocks: [2], minGridSize: 0, bytes: 12_800, types: ['u32'], distributions: ['uniform'] };
const WORKLOADS = [
  { name: 'gemm', m: 5, n: 6, k: 7 },
  { name: 'rng', ...RNG, generators: ['mrg32k3a'] },
  { name: 'rng', ...RNG, generators: ['mtgp32'], threads: [256] },
  { name: 'sparse-preconditioner', kind: 'ilu0', blockSize: 1, matrix: { grid: [3, 2, 2] } },
];

const { values: options, positionals: wanted } = parseArgs({
  allowPositionals: true,
  options: {
    browser: { type: 'string', multiple: true, default: Object.keys(LAUNCHERS) },
    trials: { type: 'string', default: '6' },
  },
});
const readJson = (path) => JSON.parse(readFileSync(packagePath(path), 'utf8'));

async function smallJobs() {
  const sized = (job, sizes) => (sizes ? { ...job, problem: { ...job.problem, ...sizes } } : job);
  const files = readdirSync(packagePath('test/jobs'), { recursive: true }).sort();
  const jobs = files
    .filter((file) => file.endsWith('.json') && file !== 'hang.json')
    .map((file) => [file, sized(readJson(`test/jobs/${file}`), SMALLER[file])]);
  for (const [name, sizes] of Object.entries(readJson('test/support/example-sizes.json')))
    jobs.push([`examples/${name}`, sized((await loadJobFile(packagePath(`examples/${name}/job.yaml`))).job, sizes)]);
  for (const workload of WORKLOADS) jobs.push([`workload ${workload.name} ${workload.generators ?? ''}`, { workload }]);
  const add = readJson('bench/kernels/plain/add.json');
  jobs.push(['rewritten add', sized(add, { N: 4099 })]);
  // A search that no time steers, so that all devices try the same configs.
  const search = { strategy: 'random', warmStart: false, maxTrials: Number(options.trials) };
  return jobs
    .filter(([name]) => wanted.length === 0 || wanted.some((part) => name.includes(part)))
    .map(([name, job]) => [name, { ...job, search: name === 'faults.json' ? undefined : search }]);
}

function verdictsOf({ job, trials }) {
  const keyOf = ({ part, case: index, engine, config }) => JSON.stringify([part, index, engine, config]);
  const verdicts = trials.map((trial) => [keyOf(trial), { status: trial.status, why: trial.error?.message }]);
  const hazards = job.best?.audit?.warnings ?? [];
  const audit = { status: hazards.map(({ code }) => code).join(' and ') || 'clean', why: hazards[0]?.message };
  return new Map([['the job', { status: job.status, why: job.error?.message }], ['the audit', audit], ...verdicts]);
}

function compare(name, onDawn, inBrowser, tally) {
  const differences = [];
  for (const [key, { status, why }] of inBrowser) {
    const theirs = onDawn.get(key);
    if (!theirs) continue;
    const isByLimits = [status, theirs.status].includes('unsupported');
    const kind = status === theirs.status ? 'same' : isByLimits ? 'unsupported on one' : 'different';
    if (!key.startsWith('the ')) tally[kind] = (tally[kind] ?? 0) + 1;
    if (kind !== 'same') differences.push(`    ${key}: ${status}, on Dawn ${theirs.status}. ${why ?? theirs.why}`);
  }
  console.log([`  ${name}: ${differences.length} of ${inBrowser.size} differ`, ...differences].join('\n'));
}

async function secondsToFirstTrial(browser) {
  const server = await startGuestServer();
  const page = await browser.newPage();
  const job = { ...readJson('test/jobs/saxpy.json'), problem: SMALLER['saxpy.json'], search: { maxTrials: 1 } };
  let firstMs;
  const running = server.run(job, { onTrial: () => (firstMs ??= performance.now()) });
  const startMs = performance.now();
  await page.goto(`${server.link}&autoStart`);
  await running;
  await page.close();
  await server.close();
  return (firstMs - startMs) / 1000;
}

const jobs = await smallJobs();
const onDawn = new Map();
for (const [name, job] of jobs) {
  const tuned = await tune(job).catch((error) => console.log(`${name} is left out: ${error.message}`));
  if (tuned) onDawn.set(name, verdictsOf({ job: tuned, trials: tuned.trials }));
}
for (const browserName of options.browser) {
  const browser = await LAUNCHERS[browserName]();
  const server = await startGuestServer();
  try {
    const page = await browser.newPage();
    await page.goto(`${server.link}&autoStart`);
    const { info } = await server.guest();
    console.log(`${info.name}, version ${info.browser.version}, with the ${info.timer} timer`);
    const tally = {};
    for (const [name, job] of jobs.filter(([name]) => onDawn.has(name)))
      compare(name, onDawn.get(name), verdictsOf(await server.run(job)), tally);
    console.log(`  Verdicts on the trials of ${onDawn.size} jobs:`, tally);
    await page.close();
    const seconds = [];
    while (seconds.length < OPENINGS) seconds.push(await secondsToFirstTrial(browser));
    console.log(`  From the link to the end of the first trial: ${spread(seconds)} s, at a ${loadAverage()}`);
  } finally {
    await browser.close();
    await server.close();
  }
}
