// How close `auto` search comes to the true best within a time limit, over HTTP, from an idle GPU.
// Usage: node bench/quick-search.mjs [--seconds 1.3,0.7] [--runs 5]
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { range } from '../dist/util/collections.js';
import { packagePath } from '../dist/util/package.js';
import { measureDirectly } from './support/direct.mjs';
import { percent, spread } from './support/format.mjs';
import { withQuietService } from './support/service.mjs';

const { values: options } = parseArgs({
  options: { seconds: { type: 'string', default: '0.75' }, runs: { type: 'string', default: '10' } },
});
const spec = JSON.parse(readFileSync(packagePath('test/jobs/gemm-384.json'), 'utf8'));
const direct = await measureDirectly(spec, { skipPlain: true });
console.log(`${spec.name} on ${direct.device}: the best is ${direct.bestMs.toPrecision(4)} ms`);

for (const maxSeconds of options.seconds.split(',').map(Number)) {
  const runs = [];
  for (const seed of range(Number(options.runs))) {
    const { job, seconds } = await withQuietService({}, (service) =>
      service.run({ ...spec, search: { strategy: 'auto', maxSeconds, seed } }),
    );
    const loss = direct.lossOf(job.best);
    console.log(
      `  ${seconds.toFixed(2)} s, ${job.progress.done} trials, ${percent(loss)} off`,
      JSON.stringify(job.phasesMs),
    );
    runs.push({ seconds, loss });
  }
  const close = runs.filter(({ loss }) => loss <= 0.02).length;
  console.log(
    `maxSeconds ${maxSeconds}: ${spread(runs.map(({ seconds }) => seconds))} s, within 2 % in ${close} of ${runs.length}`,
  );
}
