// Stores finished jobs whose times a test chooses, for pages whose words depend on those times.
import { resolveSpec } from '../../src/spec/job/job-spec.js';
import { mean } from '../../src/timing/statistics.js';
import { squares, variants } from './jobs.js';

const progressOf = (done = 0, failed = 0) => ({ space: done, planned: done, done, failed, reused: 0 });

function bestOf(trials) {
  const [{ engine, config, timeMs }] = trials.filter(({ timeMs }) => timeMs).sort((a, b) => a.timeMs - b.timeMs);
  return { engine, config, timeMs, uncertaintyMs: timeMs / 100 };
}

/** `timesMs` has a list for each case, with the time of each K from 1: null where it fails, undefined where it is not tried. */
export async function storeScriptedJob(
  store,
  { timesMs, deviceName = 'scripted', software = false, trialFields = {}, ...changes },
) {
  const summary = { id: deviceName, name: deviceName, software, driver: '', timer: 'timestamp' };
  const device = { ...summary, vendor: '', limits: { maxComputeWorkgroupsPerDimension: 65_535 }, features: [] };
  await store.devices.hold(device);
  const spec = resolveSpec(squares({ engines: [variants(timesMs[0].length)], device: deviceName, ...changes }));
  const initial = { verification: 'expected', progress: progressOf(), engines: [], warnings: [] };
  const { id } = await store.jobs.create(spec, initial);
  const part = spec.parts?.[0].name;
  const byCase = timesMs.map((times, index) =>
    times.flatMap((timeMs, place) => {
      const outcome = timeMs ? { status: 'ok', timeMs } : { status: 'timeout', error: { message: 'Too slow.' } };
      const measured = { samplesMs: timeMs ? [timeMs] : [], converged: true, compileMs: 1, ...trialFields };
      const trial = {
        engine: 'variants',
        config: { K: place + 1 },
        part,
        case: spec.cases && index,
        ...outcome,
        ...measured,
      };
      return timeMs === undefined ? [] : trial;
    }),
  );
  const trials = byCase.flat();
  // With cases, the first config is the one for all.
  const cases = spec.cases?.map((problem, index) => ({
    problem: { ...spec.problem, ...problem },
    best: bestOf(byCase[index]),
    common: { timeMs: timesMs[index][0], share: 1 },
  }));
  const best = cases
    ? { engine: 'variants', config: { K: 1 }, timeMs: mean(timesMs.map(([first]) => first)) }
    : bestOf(trials);
  const result = {
    ...initial,
    device: summary,
    progress: progressOf(trials.length, trials.filter(({ timeMs }) => !timeMs).length),
    best,
    cases,
    parts: part && [{ name: part, best, engines: [] }],
  };
  const claim = await store.claims.next(device);
  await claim.record(
    trials.map((trial, key) => ({ key: String(key), trial })),
    result,
  );
  await claim.finish(result, { winners: [] });
  return id;
}
