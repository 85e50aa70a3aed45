// The largest difference between the device's values and the host's, over every element of larger buffers than a
// trial checks whole. Usage: node bench/rng-accuracy.mjs [MiB] [generator...]
import { GENERATORS, groupingOf } from '../dist/workloads/rng/catalogue.js';
import { drawOf } from '../dist/workloads/rng/distributions.js';
import { READERS, readBytes } from '../dist/workloads/rng/elements.js';
import { allRuns, walk } from '../dist/workloads/rng/sample.js';
import { withService } from './support/service.mjs';

const SHAPE = { threads: 256, blocks: 16 };
const [mebibytes = 16, ...named] = process.argv.slice(2);
const bytes = Number(mebibytes) * 2 ** 20;
const workload = {
  name: 'rng',
  generators: named.length > 0 ? named : ['philox4x32_10', 'mrg32k3a'],
  types: ['u32', 'f16', 'f32', 'f64'],
  lambdas: [10, 10_000],
  threads: [SHAPE.threads],
  blocks: [SHAPE.blocks],
  minGridSize: 0,
  bytes,
};

/** Errors are relative to the value, or to 1 for a normal value that is smaller. */
function compare(variate, view) {
  const { inWords, outWords } = groupingOf(variate);
  const order = GENERATORS[variate.generator].order({ ...SHAPE, seed: undefined, offset: 0, inWords });
  const [draw, read, size] = [drawOf(variate), READERS[variate.type], readBytes(variate.type)];
  const groups = bytes / (4 * outWords);
  let [worst, unequal] = [0, 0];
  const visit = (group, words) => {
    for (let byte = 0; byte < 4 * outWords; byte += size) {
      const exact = draw(words, byte / size);
      const want = variate.distribution === 'poisson' ? Math.round(exact) : exact;
      const error = Math.abs(read(view, 4 * outWords * group + byte) - want);
      if (error === 0) continue;
      unequal++;
      worst = Math.max(worst, error / Math.max(Math.abs(want), variate.distribution === 'normal' ? 1 : 0));
    }
  };
  for (const run of allRuns(order, groups)) walk(order, run, groups, visit);
  return `${worst.toExponential(1)}, ${unequal} of ${bytes / size} unequal`;
}

await withService({}, async (service) => {
  const { job } = await service.run({ workload, keepOutputs: true, timing: { iterations: 1 } });
  console.log(job.device.name);
  for (const { name: generator, cases } of job.parts) {
    for (const [index, { problem, error }] of cases.entries()) {
      const variate = { generator, type: problem.TYPE, distribution: problem.DISTRIBUTION, lambda: problem.LAMBDA };
      const response = await fetch(`${service.url}/v1/jobs/${job.id}/outputs/out?part=${generator}&case=${index}`);
      const result = error?.message ?? compare(variate, new DataView(await response.arrayBuffer()));
      console.log(`${generator} ${variate.type} ${variate.distribution} ${variate.lambda || ''}: ${result}`);
    }
  }
});
