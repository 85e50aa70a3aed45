// The longest wait for /healthz, and the API's peak memory, under loads that could hold its thread up.
// Usage: node bench/stalls.mjs [part of a name]
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { resolveSpec } from '../dist/spec/job/job-spec.js';
import { openSqlite } from '../dist/store/dialects/sqlite.js';
import { openStore } from '../dist/store/store.js';
import { packagePath } from '../dist/util/package.js';
import { loadAverage } from './support/format.mjs';
import { residentMb } from './support/processes.mjs';
import { withService } from './support/service.mjs';
import { slowToCheck } from './support/slow-job.mjs';

/** On a thread of its own, so that making the load does not count as waiting. */
const WATCHER = `
const { parentPort, workerData } = require('node:worker_threads');
let longest = 0;
parentPort.on('message', () => parentPort.postMessage(longest));
(async () => {
  await fetch(workerData);
  parentPort.postMessage('ready');
  for (;;) {
    const start = performance.now();
    await (await fetch(workerData)).text();
    longest = Math.max(longest, performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
})();`;

const saxpy = JSON.parse(readFileSync(packagePath('test/jobs/saxpy.json'), 'utf8'));
const RESULT = { progress: {}, engines: [], warnings: [] };
const DEVICE = {
  id: 'bench',
  name: 'bench',
  software: false,
  vendor: '',
  driver: '',
  timer: 'timestamp',
  limits: {},
  features: [],
};
const list = (length, make) => Array.from({ length }, (_, index) => make(index));
const post = (service, job) =>
  service.call('/v1/jobs', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(job),
  });

/** Stores a trial and a winner for each case, as a worker would. A look-up with N at 0 must read on, as none allows that. */
async function storeFinished(service, spec) {
  const store = await openStore(service.dataDir, 'worker');
  const { id: jobId } = await store.jobs.create(resolveSpec({ ...spec, engines: [] }), RESULT);
  await store.devices.hold(DEVICE);
  const claim = await store.claims.next(DEVICE);
  const trials = spec.cases.map((_, index) => ({ engine: 'e', config: {}, case: index, status: 'ok', timeMs: 1 }));
  await claim.record(
    trials.map((trial) => ({ key: String(trial.case), trial })),
    RESULT,
  );
  const rules = { e: { restrictions: ['N > 0'], workgroups: [1] } };
  const where = { jobId, deviceId: DEVICE.id, deviceName: DEVICE.name, searchKey: jobId, rules };
  const winners = trials.map((trial) => ({
    ...trial,
    ...where,
    problem: { ...spec.problem, ...spec.cases[trial.case] },
  }));
  await claim.finish(RESULT, { winners });
  await store.close();
  return jobId;
}

const LOADS = {
  'No load': () => sleep(3000),
  async 'Five jobs with a 150 kB text and 1,024 cases, and their list'(service) {
    const job = {
      ...saxpy,
      problem: { ...saxpy.problem, TEXT: 'x'.repeat(150_000) },
      cases: list(1024, (N) => ({ N: N + 1 })),
    };
    for (let count = 0; count < 5; count++) await post(service, job);
    await service.call('/v1/jobs');
  },
  async 'Look-ups and exports of one such job, once it has ended'(service) {
    const [problem, cases] = [{ TEXT: 'x'.repeat(150_000) }, list(1024, (N) => ({ N: N + 1 }))];
    const id = await storeFinished(service, { name: 'long', problem, cases });
    const paths = ['best?name=long&problem={"N":0}', 'winners?name=long', `jobs/${id}/trials?format=t4`];
    for (const path of paths) await (await fetch(`${service.url}/v1/${path}`)).body.pipeTo(new WritableStream());
  },
  async '30 MB of `fill.values`'(service) {
    const values = list(3_000_000, (index) => 1_000_000.5 + index);
    await post(service, {
      ...saxpy,
      buffers: { ...saxpy.buffers, extra: { type: 'f32', length: values.length, fill: { values } } },
    });
  },
  '20 slow jobs at once': (service) => Promise.all(list(20, () => post(service, slowToCheck()))),
  async 'A post while the write lock is held for 5 s'(service) {
    const db = openSqlite(join(service.dataDir, 'wgtune.db'), false);
    let posting;
    await db.transaction().execute(async () => {
      posting = post(service, saxpy);
      await sleep(5000);
    });
    await Promise.all([posting, db.destroy()]);
  },
  async '200 stalled readers of 1,000 trials of 20 kB'(service) {
    const store = await openStore(service.dataDir, 'worker');
    const { id } = await store.jobs.create(resolveSpec({ name: 'large', engines: [] }), RESULT);
    const claim = await store.claims.next(DEVICE);
    const trialOf = (K) => ({ engine: 'e', config: { K, TEXT: 'x'.repeat(20_000) }, status: 'ok', timeMs: 1 });
    await claim.record(
      list(1000, (K) => ({ key: String(K), trial: trialOf(K) })),
      RESULT,
    );
    await store.close();
    const sockets = list(200, (index) => {
      const socket = connect(Number(new URL(service.url).port), '127.0.0.1').pause();
      socket.write(`GET /v1/jobs/${id}/events HTTP/1.1\r\nHost: localhost\r\nLast-Event-ID: ${index}\r\n\r\n`);
      return socket;
    });
    await sleep(15_000);
    for (const socket of sockets) socket.destroy();
  },
};

console.log("| Load | Longest wait for `/healthz` | The API's peak memory |\n| --- | ---: | ---: |");
for (const [name, load] of Object.entries(LOADS).filter(([name]) => name.includes(process.argv[2] ?? ''))) {
  await withService({ env: { WGTUNE_WORKERS: '0' } }, async (service) => {
    const watcher = new Worker(WATCHER, { eval: true, workerData: `${service.url}/healthz`, execArgv: [] });
    await once(watcher, 'message');
    await load(service);
    await sleep(100);
    watcher.postMessage('report');
    const [longestMs] = await once(watcher, 'message');
    await watcher.terminate();
    console.log(`| ${name} | ${Math.round(longestMs)} ms | ${residentMb(service.pid, 'VmHWM')} MB |`);
  });
}
console.log(`\n${loadAverage()}.`);
