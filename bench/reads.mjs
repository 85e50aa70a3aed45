// Reads a job beside a bare route, and pages from a small store and a large one.
// Usage: node bench/reads.mjs [trials] [--postgres] [--only job|pages]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { median } from '../dist/timing/statistics.js';
import { packagePath } from '../dist/util/package.js';
import { startPostgres } from '../test/support/postgres.mjs';
import { spread } from './support/format.mjs';
import { requestsPerSecond } from './support/load.mjs';
import { storeTrials } from './support/many-trials.mjs';
import { withService } from './support/service.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { postgres: { type: 'boolean' }, only: { type: 'string' } },
});
const SIZES = [10_000, Number(positionals[0] ?? 1_000_000)];
const LOAD = { rounds: 7, roundMs: 1000 };
const PAGE = { limit: 100, requests: 21 };
const NO_WORKERS = { WGTUNE_WORKERS: '0' };

/** Each filter, with the rows that it picks. */
const OF_FAILURES = {
  '': 'true',
  'status=timeout': "status = 'timeout'",
  'engine=rare': "engine = 'rare'",
  'engine=usual': "engine = 'usual'",
  'status=timeout&engine=usual': "status = 'timeout' and engine = 'usual'",
  'status=wrong-result&engine=rare': "status = 'wrong-result' and engine = 'rare'",
};
const OF_A_JOB = {
  ...OF_FAILURES,
  'part=rare': "part = 'rare'",
  'case=1': 'case_index = 1',
  'part=usual&case=1': "part = 'usual' and case_index = 1",
};
const OF_TRIALS = { ...OF_A_JOB, 'status=ok': "status = 'ok'" };
const OF_ALL_JOBS = { ...OF_FAILURES, 'name=rare': "job_name = 'rare'", 'device=rare': "device_id = 'rare'" };
const FAILED = "status <> 'ok'";
const LISTS = [
  { path: 'jobs/ID/trials?sort=order', rows: 'job_seq = 1', filters: OF_TRIALS },
  { path: 'jobs/ID/trials?sort=time', rows: 'job_seq = 1', filters: OF_TRIALS, keys: ['sort_ms', 'seq'] },
  { path: 'jobs/ID/trials?', job: 'late', rows: 'job_seq = 3', filters: { '': 'true', 'status=ok': "status = 'ok'" } },
  { path: 'jobs/ID/failures?', rows: `job_seq = 1 and ${FAILED}`, filters: OF_A_JOB },
  { path: 'failures?', rows: FAILED, filters: OF_ALL_JOBS, isDescending: true },
];
const GROUPED = ['jobs/ID/failures?group=cause', 'failures?group=cause', 'failures?group=cause&engine=rare'];

async function compareWithBareRoute(service) {
  const { job } = await service.run(JSON.parse(readFileSync(packagePath('test/jobs/saxpy.json'), 'utf8')));
  const bare = fork(new URL('./support/bare-main.mjs', import.meta.url));
  bare.send(job);
  const [bareUrl] = await once(bare, 'message');
  const rate = (url) => requestsPerSecond(`${url}/v1/jobs/${job.id}`, LOAD.roundMs);
  const rounds = [];
  for (let round = 0; round <= LOAD.rounds; round++) rounds.push([await rate(service.url), await rate(bareUrl)]);
  bare.disconnect();
  const warm = rounds.slice(1);
  const [own, peer] = [0, 1].map((side) =>
    spread(
      warm.map((rates) => rates[side]),
      Math.round,
    ),
  );
  console.log(`A job of ${JSON.stringify(job).length} bytes, requests per second: wgtune ${own}, bare ${peer}`);
  console.log(`Ratio: ${spread(warm.map(([ours, theirs]) => ours / theirs))}`);
}

/** The median time of each page. They are asked for in turn. */
async function timePages(pages) {
  const times = pages.map(() => []);
  for (let request = 0; request < PAGE.requests; request++) {
    for (const [index, { service, path, length = PAGE.limit }] of pages.entries()) {
      const startMs = performance.now();
      const { items } = await service.call(path);
      times[index].push(performance.now() - startMs);
      if (items.length !== length) throw new Error(`${path} gave ${items.length} items.`);
    }
  }
  return times.map(median);
}

async function comparePages(services) {
  const stores = [];
  for (const [index, service] of services.entries()) {
    stores.push({ service, ...(await storeTrials(service, SIZES[index])) });
  }
  for (const { path, job = 'usual', rows, filters, keys = ['seq'], isDescending } of LISTS) {
    const ratios = [];
    for (const [filter, picks] of Object.entries(filters)) {
      const pages = [];
      for (const { service, ids, lastCursor } of stores) {
        const first = `/v1/${path.replace('ID', ids[job])}&${filter}`;
        const cursor = await lastCursor(`${rows} and ${picks}`, keys, isDescending, PAGE.limit);
        pages.push({ service, path: first }, { service, path: `${first}&cursor=${cursor}` });
      }
      const times = await timePages(pages);
      const [smallFirst, smallLast, largeFirst, largeLast] = times.map((ms) => ms.toFixed(2));
      console.log(`  ${path}&${filter}: first ${smallFirst} to ${largeFirst} ms, last ${smallLast} to ${largeLast} ms`);
      ratios.push(times[2] / times[0], times[3] / times[1]);
    }
    console.log(`${path}, ${SIZES[1]} trials over ${SIZES[0]}: ${spread(ratios)}`);
  }
  await compareGroups(stores);
  for (const store of stores) await store.close();
}

async function compareGroups(stores) {
  for (const path of GROUPED) {
    const pages = stores.map(({ service, ids }) => ({
      service,
      path: `/v1/${path.replace('ID', ids.usual)}&limit=1`,
      length: 1,
    }));
    const [small, large] = await timePages(pages);
    console.log(`${path}: ${small.toFixed(2)} to ${large.toFixed(2)} ms, ratio ${(large / small).toFixed(2)}`);
  }
}

const postgres = flags.postgres ? await startPostgres() : undefined;

async function withStore(env, use) {
  const databaseUrl = await postgres?.createDatabase();
  const options = { env: { ...env, WGTUNE_DATABASE_URL: databaseUrl ?? '' } };
  return withService(options, (service) => use({ ...service, databaseUrl }));
}

try {
  if (flags.only !== 'pages') await withStore({}, compareWithBareRoute);
  if (flags.only !== 'job') {
    await withStore(NO_WORKERS, (small) => withStore(NO_WORKERS, (large) => comparePages([small, large])));
  }
} finally {
  await postgres?.remove();
}
