// The API's peak memory with many streams and waits open on loopback (Linux). Usage: node bench/streams.mjs [clients]
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { resolveSpec } from '../dist/spec/job/job-spec.js';
import { openStore } from '../dist/store/store.js';
import { residentMb } from './support/processes.mjs';
import { withService } from './support/service.mjs';

const CLIENTS = Number(process.argv[2] ?? 1000);
const HOLD_MS = 20_000;
const TRIALS_PER_COMMIT = 10;
const STATUS_EVENTS = 3;
const SCENES = [
  { jobs: 1, trials: 1000, waitEvery: 2 },
  { jobs: 1, trials: 1000, waitEvery: Number.POSITIVE_INFINITY },
  { jobs: CLIENTS, trials: 20, waitEvery: 2 },
];
const DEVICE = { id: 'gpu', name: 'GPU', software: false };
const RESULT = { progress: {}, engines: [], warnings: [] };
const SAMPLES = Array.from({ length: 20 }, (_, index) => 1 + index / 997);

/** Calls `take` with each piece of the reply, and resolves at its end. */
function read(url, take) {
  return new Promise((resolve, reject) => {
    get(url, { agent: false }, (response) => {
      response.setEncoding('utf8').on('data', take).on('end', resolve).on('error', reject);
    }).on('error', reject);
  });
}

/** Served means every event, once and in order. */
async function stream(url, expected) {
  let [rest, count, isInOrder] = ['', 0, true];
  await read(`${url}/events`, (text) => {
    const blocks = (rest + text).split('\n\n');
    rest = blocks.pop();
    for (const block of blocks) if (block.startsWith('id: ')) isInOrder &&= block.startsWith(`id: ${++count}\n`);
  });
  return isInOrder && count === expected;
}

async function wait(url) {
  const pieces = [];
  await read(`${url}?wait=600`, (text) => pieces.push(text));
  return JSON.parse(pieces.join('')).status === 'succeeded';
}

/** Writes what a worker in another process would, so the API has only its polls to go by. */
async function runJob(store, trials) {
  const claim = await store.claims.next(DEVICE);
  for (let first = 0; first < trials; first += TRIALS_PER_COMMIT) {
    const rows = Array.from({ length: TRIALS_PER_COMMIT }, (_, offset) => ({
      key: String(first + offset),
      trial: { engine: 'e', config: { K: first + offset }, status: 'ok', timeMs: 1, samplesMs: SAMPLES },
    }));
    await claim.record(rows, RESULT);
    await sleep(1);
  }
  await claim.finish(RESULT);
}

console.log('jobs\ttrials each\tstreams\twaits\tserved\tidle MB\tpeak MB');
for (const { jobs, trials, waitEvery } of SCENES) {
  await withService({ env: { WGTUNE_WORKERS: '0' } }, async ({ url, pid, dataDir }) => {
    const store = await openStore(dataDir, 'worker');
    const spec = resolveSpec({ name: 'streams', engines: [] });
    const urls = [];
    while (urls.length < jobs) urls.push(`${url}/v1/jobs/${(await store.jobs.create(spec, RESULT)).id}`);
    const idleMb = residentMb(pid);
    const isWait = Array.from({ length: CLIENTS }, (_, index) => (index + 1) % waitEvery === 0);
    const clients = isWait.map((waits, index) =>
      (waits ? wait : stream)(urls[index % jobs], trials + STATUS_EVENTS).catch(() => false),
    );
    await sleep(HOLD_MS);
    for (let job = 0; job < jobs; job++) await runJob(store, trials);
    const served = (await Promise.all(clients)).filter(Boolean).length;
    const waits = isWait.filter(Boolean).length;
    console.log([jobs, trials, CLIENTS - waits, waits, served, idleMb, residentMb(pid, 'VmHWM')].join('\t'));
    if (served < CLIENTS) process.exitCode = 1;
    await store.close();
  });
}
