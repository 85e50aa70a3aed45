// Runs real workers on stand-in GPUs that sleep for recorded times, over a durable PostgreSQL. Linux only.
// Usage: node bench/scaling.mjs <recording> [--workers 1,2,4,8] [--jobs 5] [--configs 200] [--long 0]
// Each worker gets `jobs` like jobs of `configs` configs. `--long` adds one job of that many for all workers together.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { range, sum } from '../dist/util/collections.js';
import { packagePath } from '../dist/util/package.js';
import { Cluster } from '../test/chaos/cluster.mjs';
import { addBusyDevices, withListeners } from './support/crowd.mjs';
import { databaseLoad, familyCpuMs } from './support/database-load.mjs';
import { loadAverage } from './support/format.mjs';
import { readRecordedTimes, replayedJob } from './support/recorded-times.mjs';

/** Measured spaces have no compile times. These two are those of a GEMM on a host with 16 cores. */
const HOST = { 'compile-ms': '110', runners: '8' };
const DEFAULTS = { workers: '1,2,4,8', jobs: '5', configs: '200', long: '0', 'idle-seconds': '30', ...HOST };
const FLEET_SIZE = 1000;
/** The hosts of such a fleet, at eight devices each. */
const LISTENERS = FLEET_SIZE / 8;
/** Until a pool has closed the connections that it no longer uses. */
const SETTLE_SECONDS = 12;

const options = Object.fromEntries(
  Object.entries(DEFAULTS).map(([name, usual]) => [name, { type: 'string', default: usual }]),
);
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [path] = positionals;
if (!path) throw new Error('Name a recording: a measured space, or a list of trials.');
const timesMs = readRecordedTimes(path);
const WORKER = [packagePath('bench/support/replay-worker-main.mjs'), path, values['compile-ms'], values.runners];

const rounded = (row) =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [name, Number(value.toPrecision(3))]));

let posted = 0;

/** From the first post to the last job's end. */
async function runJobs(cluster, count, configs) {
  const { client, machines } = cluster;
  const workersCpuMs = () => sum(machines.map(({ pid }) => familyCpuMs(pid)));
  const cpuBeforeMs = workersCpuMs();
  const jobs = [];
  const load = await databaseLoad(cluster, async () => {
    for (const _ of range(count)) {
      jobs.push(await client.post(replayedJob(`job-${posted++}`, configs)));
    }
    for (let job of jobs) {
      while (!job.finishedAt) job = await client.json(`/v1/jobs/${job.id}?wait=60`);
      const isWhole = job.status === 'succeeded' && job.progress.done === configs && job.progress.failed === 0;
      if (!isWhole) throw new Error(`A job did not run all its configs: ${JSON.stringify(job)}`);
    }
  });
  const trials = count * configs;
  const workers = { workers: machines.length, workersCpuMs: workersCpuMs() - cpuBeforeMs };
  return { ...load, ...workers, trials, rate: trials / load.seconds, machine: loadAverage() };
}

function printRuns(title, runs) {
  const [first] = runs;
  console.log(title);
  console.table(
    runs.map(({ workers, trials, rate, ...run }) => ({
      ...rounded({
        workers,
        seconds: run.seconds,
        'trials/s': rate,
        'of linear': rate / workers / (first.rate / first.workers),
        'server ms/trial': run.cpuMs / trials,
        'worker ms/trial': run.workersCpuMs / trials,
        'transactions/trial': run.transactions / trials,
        'commits/trial': run.commits / trials,
        'WAL bytes/trial': run.walBytes / trials,
        connections: run.connections,
      }),
      machine: run.machine,
    })),
  );
}

async function idleLoad(cluster) {
  await sleep(SETTLE_SECONDS * 1000);
  return databaseLoad(cluster, () => sleep(values['idle-seconds'] * 1000));
}

function printProjection(busy, idle, bare) {
  const perSecond = (load) =>
    Object.fromEntries(
      ['cpuMs', 'transactions', 'commits', 'walBytes'].map((name) => {
        return [name, (load[name] / load.seconds - bare[name] / bare.seconds) / busy.workers];
      }),
    );
  const each = (load) => ({ ...perSecond(load), connections: (load.connections - bare.connections) / busy.workers });
  const many = (load) => Object.fromEntries(Object.entries(each(load)).map(([name, one]) => [name, one * FLEET_SIZE]));
  console.log(`The server's load each second, beyond that of the API alone; ${loadAverage()}`);
  console.table({
    'an idle worker': rounded(each(idle)),
    'a busy worker': rounded(each(busy)),
    [`${FLEET_SIZE} idle, projected`]: rounded(many(idle)),
    [`${FLEET_SIZE} busy, projected`]: rounded(many(busy)),
  });
}

console.log(`${timesMs.length} recorded times, with a mean of ${(sum(timesMs) / timesMs.length).toFixed(1)} ms`);
await Cluster.with({ mode: 'fleet', durable: true }, async (cluster) => {
  await cluster.addApi();
  const bare = await idleLoad(cluster);
  const configs = Number(values.configs);
  const warmUp = () => runJobs(cluster, cluster.machines.length, configs);
  const manyJobs = () => runJobs(cluster, cluster.machines.length * values.jobs, configs);
  const [many, long] = [[], []];
  for (const workers of values.workers.split(',').map(Number)) {
    while (cluster.machines.length < workers) await cluster.addMachine(WORKER);
    // A new process is slow until its code has been optimised.
    await warmUp();
    many.push(await manyJobs());
    if (values.long > 0) long.push(await runJobs(cluster, 1, Number(values.long)));
  }
  printRuns(`${values.jobs} jobs of ${configs} configs for each worker`, many);
  if (long.length > 0) printRuns(`One job of ${values.long} configs`, long);
  printProjection(many.at(-1), await idleLoad(cluster), bare);

  const listening = await withListeners(cluster, LISTENERS, () => warmUp().then(manyJobs));
  await addBusyDevices(cluster, FLEET_SIZE - cluster.machines.length);
  const title = `Alone; beside ${LISTENERS} hosts that listen; among ${FLEET_SIZE} devices with a job each`;
  printRuns(title, [many.at(-1), listening, await manyJobs()]);
  if (Object.keys(cluster.complaints).length > 0) console.log(cluster.complaints);
});
