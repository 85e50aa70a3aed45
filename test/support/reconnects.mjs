// Reloads a guest's page and cuts its connection while it runs jobs, and compares what is stored with what was seen.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '../../dist/client/index.js';
import { Random } from '../../dist/util/random.js';

const LONGEST_WAIT_MS = 60_000;
const LONGEST_LEAD_MS = 150;

/** Stands between the page and the service, so that connections can be cut without a goodbye. */
async function startRelay(serviceUrl) {
  const { hostname, port } = new URL(serviceUrl);
  const sockets = new Set();
  const server = createServer((near) => {
    const pair = [near, connect(Number(port), hostname)];
    for (const [index, socket] of pair.entries()) {
      const other = pair[1 - index];
      sockets.add(socket.setNoDelay());
      socket.on('error', () => {}).on('close', () => sockets.delete(socket) && other.destroy());
      socket.pipe(other);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return { url: `http://127.0.0.1:${server.address().port}`, cut, close: () => cut() ?? server.close() };
}

function jobOf(configs, device) {
  const source = `@group(0) @binding(0) var<storage, read_write> y: array<u32>;
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) { _ = K; y[i] = 3 * i; }`;
  return {
    name: 'reconnects',
    device,
    reuse: false,
    buffers: { y: { type: 'u32', length: 64, expect: { expression: '3 * i' } } },
    engines: [{ name: 'e', source, parameters: { K: { from: 1, to: configs } }, dispatches: [{ workgroups: [1] }] }],
    search: { strategy: 'exhaustive' },
    timing: { strategy: 'halt', minSeconds: 0.1 },
    verify: { audit: false },
  };
}

/** What is wrong with a job that has ended, given the trials that were stored at earlier moments. */
function faultsOf(job, trials, seen, configs) {
  const faults = job.status === 'succeeded' ? [] : [`the job ${job.status}: ${job.error?.message}`];
  for (let K = 1; K <= configs; K++) {
    const [trial, ...doubles] = trials.filter(({ config }) => config.K === K);
    if (!trial) faults.push(`K=${K} is lost`);
    else if (doubles.length > 0) faults.push(`K=${K} is doubled`);
    else if (trial.status !== 'ok') faults.push(`K=${K} is ${trial.status}: ${trial.error.message}`);
    else if (seen.has(K) && !trial.finalist && String(seen.get(K).samplesMs) !== String(trial.samplesMs))
      faults.push(`K=${K} was run again`);
  }
  return faults;
}

export async function runWithReconnects({ serviceUrl, browser, blows, configs }) {
  const client = createClient({ baseUrl: serviceUrl });
  const [relay, page, random] = [await startRelay(serviceUrl), await browser.newPage(), new Random(1)];
  const outcome = { faults: [], trials: 0, jobs: 0, resumeMs: { reload: [], cut: [] } };
  const strike = { reload: () => page.reload(), cut: relay.cut };
  const trialsOf = async (id) => {
    const trials = [];
    for await (const trial of client.trials(id)) trials.push(trial);
    return trials;
  };
  const untilPast = async (id, done) => {
    for (const endMs = performance.now() + LONGEST_WAIT_MS; performance.now() < endMs; await sleep(20)) {
      const job = await client.job(id);
      if (job.finishedAt || job.progress.done > done) return job;
    }
    throw new Error(`The job stands still: ${JSON.stringify(await client.job(id))}`);
  };
  try {
    const { url } = await client.invite({ name: 'restless', autoStart: true });
    for (let struck = 0; struck < blows; outcome.jobs++) {
      const { id } = await client.submit(jobOf(configs, 'restless'));
      const openedMs = performance.now();
      if (outcome.jobs === 0) await page.goto(url.replace(serviceUrl, relay.url));
      let job = await untilPast(id, 0);
      outcome.firstTrialMs ??= performance.now() - openedMs;
      const seen = new Map();
      for (; struck < blows && !job.finishedAt && job.progress.done < configs - 2; struck++) {
        await sleep(random.below(LONGEST_LEAD_MS));
        for (const trial of await trialsOf(id)) if (!seen.has(trial.config.K)) seen.set(trial.config.K, trial);
        const [kind, startMs] = [struck % 2 ? 'cut' : 'reload', performance.now()];
        await strike[kind]();
        // One more, since a trial may have been on its way to the store.
        job = await untilPast(id, seen.size + 1);
        outcome.resumeMs[kind].push(performance.now() - startMs);
      }
      job = await untilPast(id, configs);
      const trials = await trialsOf(id);
      outcome.faults.push(...faultsOf(job, trials, seen, configs));
      outcome.trials += trials.length;
    }
    const devices = await client.call((api) => api.GET('/v1/devices'));
    return { ...outcome, devices: devices.items.filter(({ invitation }) => invitation?.name === 'restless').length };
  } finally {
    await page.close();
    relay.close();
  }
}
