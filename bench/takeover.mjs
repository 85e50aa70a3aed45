// Times how long a job stands still once its worker's machine has died or frozen. Linux only.
// Usage: node bench/takeover.mjs [repeats] [embedded|fleet]
import { setTimeout as sleep } from 'node:timers/promises';
import { range } from '../dist/util/collections.js';
import { Random } from '../dist/util/random.js';
import { Cluster, MODES } from '../test/chaos/cluster.mjs';
import { longPlan, specOf } from '../test/chaos/jobs.mjs';
import { until } from '../test/chaos/until.mjs';
import { loadAverage, spread } from './support/format.mjs';

const REPEATS = Number(process.argv[2] ?? 5);
const ONLY = process.argv[3];
/** Each takes a machine down, and gives the way to bring it back. */
const BLOWS = {
  killed(machine) {
    machine.downMs = Number.POSITIVE_INFINITY;
    machine.signalFamily('SIGKILL');
    return () => machine.start();
  },
  async frozen(machine, cluster) {
    await cluster.freeze(machine);
    return () => machine.signalFamily('SIGCONT');
  },
};
/** The wait depends on when a lease was last renewed, so blows fall at different times. */
const LONGEST_LEAD_MS = 8000;
/** For a commit that was under way at the blow. */
const SETTLE_MS = 200;

const random = new Random(1);

/** The victim stays down until the job has gone on, so that it cannot take the job back itself. */
async function secondsToTakeOver(cluster, name, strike) {
  const { client } = cluster;
  const { id } = await client.post(specOf(longPlan(name, 30)));
  const read = () => client.json(`/v1/jobs/${id}`);
  await until('the job has a trial', async () => (await read()).progress.done > 0);
  await sleep(random.below(LONGEST_LEAD_MS));
  const victim = cluster.machineOf((await read()).device.id);
  const startMs = performance.now();
  const bringBack = await strike(victim, cluster);
  await sleep(SETTLE_MS);
  const { done } = (await read()).progress;
  await until('another machine has stored a trial', async () => {
    const { device, progress } = await read();
    return device.id !== victim.deviceId && progress.done > done;
  });
  const seconds = (performance.now() - startMs) / 1000;

  await client.json(`/v1/jobs/${id}/cancel`, { method: 'POST' });
  bringBack();
  await cluster.untilAllOnline();
  return seconds;
}

for (const mode of MODES.filter((each) => !ONLY || each === ONLY)) {
  await Cluster.with({ mode, durable: true }, async (cluster) => {
    await cluster.addApi();
    await cluster.addMachine();
    await cluster.addMachine();
    for (const [blow, strike] of Object.entries(BLOWS)) {
      const times = [];
      for (const repeat of range(REPEATS)) times.push(await secondsToTakeOver(cluster, `${blow}-${repeat}`, strike));
      console.log(`${mode}, ${blow}: ${spread(times, (seconds) => seconds.toFixed(1))} s, ${loadAverage()}`);
    }
  });
}
