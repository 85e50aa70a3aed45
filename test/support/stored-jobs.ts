import { resolveSpec } from '../../src/spec/job/job-spec.js';

const RESULT = {
  verification: 'none',
  progress: { space: 0, planned: 0, done: 0, failed: 0, reused: 0 },
  engines: [],
  warnings: [],
};
const LIMITS = { maxComputeWorkgroupsPerDimension: 65_535 };

/**
 * Stores a finished job as a worker on a named device would. `timesMs` has the time of each K, or null for a failure.
 * `verdicts` has the audit's. A check stores no winner.
 */
export async function storeFinishedJob(
  store,
  { name, deviceName, problem, timesMs, software = false, verdicts = [], isCheck = false },
) {
  const device = {
    id: deviceName,
    name: deviceName,
    software,
    driver: '',
    timer: 'timestamp',
    vendor: '',
    limits: LIMITS,
    features: [],
  };
  await store.devices.hold(device);
  const { id: jobId } = await store.jobs.create(
    resolveSpec({ name, problem, engines: [], device: deviceName }),
    RESULT,
  );
  const claim = await store.claims.next(device);
  const trials = timesMs.map((timeMs, K) => ({
    engine: 'e',
    config: { K },
    ...(timeMs ? { status: 'ok', timeMs } : { status: 'timeout' }),
  }));
  await claim.record(
    trials.map((trial, K) => ({
      key: String(K),
      trial,
      reuseKey: `${name} ${deviceName} ${K}`,
      audit: verdicts[K] && { verdict: verdicts[K], warnings: [] },
    })),
    RESULT,
  );
  const [best] = trials.filter(({ timeMs }) => timeMs).sort((left, right) => left.timeMs - right.timeMs);
  const winner = {
    ...best,
    jobId,
    deviceId: deviceName,
    deviceName,
    problem,
    rules: { e: { workgroups: [1] } },
    searchKey: jobId,
  };
  await claim.finish(RESULT, { winners: isCheck ? [] : [winner] });
}
