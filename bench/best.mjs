// GET /v1/best over a small store and a large one, in turn. Usage: node bench/best.mjs [jobs]
import { resolveSpec } from '../dist/spec/job/job-spec.js';
import { openStore } from '../dist/store/store.js';
import { median } from '../dist/timing/statistics.js';
import { Random } from '../dist/util/random.js';
import { startService } from './support/service.mjs';

const SIZES = [100, Number(process.argv[2] ?? 100_000)];
const REQUESTS = 2000;
const DEVICE = { id: 'gpu', name: 'GPU', software: false, limits: { maxComputeWorkgroupsPerDimension: 65_535 } };
const RESULT = { progress: {}, engines: [], warnings: [] };
const RULES = { tiled: { restrictions: ['M % TILE == 0'], workgroups: ['M / TILE', 'ceil(N / TILE)'] } };

const random = new Random(1);
const size = () => 8 * Math.round(2 ** (random.next() * 12));
const someProblem = () => ({ M: size(), N: size(), K: size() });

/** The hardest case: every job has the same name, and nearly each a problem of its own. */
async function fill(dataDir, count) {
  const store = await openStore(dataDir, 'worker');
  await store.devices.hold(DEVICE);
  const problems = Array.from({ length: count }, someProblem);
  for (const problem of problems) {
    const { id: jobId } = await store.jobs.create(resolveSpec({ name: 'gemm', problem, engines: [] }), RESULT);
    const best = { engine: 'tiled', config: { TILE: 8 }, timeMs: 1 };
    const winner = {
      ...best,
      jobId,
      deviceId: DEVICE.id,
      deviceName: DEVICE.name,
      problem,
      rules: RULES,
      identity: { key: 'one config' },
      searchKey: jobId,
    };
    await (await store.claims.next(DEVICE)).finish(RESULT, { winners: [winner] });
  }
  await store.close();
  return problems;
}

async function timeLookUp(service, problem) {
  const startMs = performance.now();
  await service.call(`/v1/best?${new URLSearchParams({ name: 'gemm', problem: JSON.stringify(problem) })}`);
  return performance.now() - startMs;
}

const stores = [];
for (const count of SIZES) {
  const service = await startService({ env: { WGTUNE_WORKERS: '0' } });
  const problems = await fill(service.dataDir, count);
  stores.push({ count, service, problems, firstMs: await timeLookUp(service, someProblem()), exact: [], nearest: [] });
}
for (let request = 0; request < REQUESTS; request++) {
  for (const { service, problems, exact, nearest } of stores) {
    exact.push(await timeLookUp(service, random.pick(problems)));
    nearest.push(await timeLookUp(service, someProblem()));
  }
}
for (const { count, service, firstMs, exact, nearest } of stores) {
  const medians = `exact ${median(exact).toFixed(2)} ms, nearest ${median(nearest).toFixed(2)} ms`;
  console.log(`${count} jobs: ${medians} (the first look-up of the name: ${firstMs.toFixed(0)} ms)`);
  await service.stop();
}
