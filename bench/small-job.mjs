// A 12-config job on warm runners and an idle GPU, from post to finished. Usage: node bench/small-job.mjs [runs]
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../dist/util/package.js';
import { spread } from './support/format.mjs';
import { IDLE_MS, withService } from './support/service.mjs';

const saxpy = JSON.parse(readFileSync(packagePath('test/jobs/saxpy.json'), 'utf8'));

/** Another constant in each run's shader keeps the driver from reusing what it compiled before. */
function unseen(run) {
  const [engine] = saxpy.engines;
  const source = engine.source.map((line) => line.replace('i < params.n', `i < params.n && i != ${2 ** 30 + run}u`));
  return { ...saxpy, engines: [{ ...engine, source }] };
}

await withService({}, async (service) => {
  const runs = [];
  while (runs.length < Number(process.argv[2] ?? 5)) {
    await sleep(IDLE_MS);
    runs.push(await service.run(unseen(runs.length)));
  }
  const { device, progress, best, phasesMs, warnings } = runs.at(-1).job;
  console.log(`${progress.done} configs on ${device.name}: ${spread(runs.map(({ seconds }) => seconds))} s`);
  console.log('  The last run:', JSON.stringify({ best: { ...best, ties: best.ties.length }, phasesMs, warnings }));
});
