// The GEMM workload, from cold, beside cuBLAS through CuPy in the same run.
// Usage: node bench/gemm.mjs [f32] [f16] [longer] [deepbench] [--size 4096] [--seconds 15] [--out results.json]
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { mean } from '../dist/timing/statistics.js';
import { withService } from './support/service.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    size: { type: 'string', default: '4096' },
    seconds: { type: 'string' },
    'suite-trials': { type: 'string', default: '64' },
    'suite-seconds': { type: 'string', default: '200' },
    out: { type: 'string' },
  },
});
const [m, n, k] = Array(3).fill(Number(options.size));
const search = options.seconds && { maxSeconds: Number(options.seconds) };
const JOBS = {
  f32: { workload: { name: 'gemm', m, n, k }, search },
  f16: { workload: { name: 'gemm', m, n, k, type: 'f16' }, search },
  // Goes on from the f32 job, to show how near that came to the best known.
  longer: { workload: { name: 'gemm', m, n, k }, search: { maxSeconds: 30, maxTrials: 5000 } },
  deepbench: {
    workload: { name: 'gemm', suite: 'deepbench', set: 'training', stride: 8 },
    search: { maxTrials: Number(options['suite-trials']), maxSeconds: Number(options['suite-seconds']) },
  },
};

const results = [];
const describe = ({ engine, config }) =>
  `${engine} ${Object.entries(config)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ')}`;

await withService({ env: { WGTUNE_DEVICE_MEMORY_MB: '60000' } }, async (service) => {
  for (const name of positionals.length > 0 ? positionals : Object.keys(JOBS)) {
    const { job, seconds } = await service.run(JOBS[name]);
    const cases = job.cases ?? [job];
    console.log(
      `${name} on ${job.device.name}: ${job.progress.done} trials, ${job.progress.failed} failed, in ${seconds.toFixed(1)} s`,
    );
    console.log(`  ${JSON.stringify(job.phasesMs)} ${job.warnings.map(({ code }) => code)}`);
    if (!job.cases) console.log(`  ${job.best.tflops.toFixed(1)} TFLOP/s, ${describe(job.best)}`);
    const failures = (await service.call(`/v1/jobs/${job.id}/failures?group=cause`)).items;
    results.push({ name, cases, failures, trials: options.out && (await service.fastestTrials(job)) });
    if (options.out) writeFileSync(options.out, JSON.stringify(results));
  }
});

const input = JSON.stringify(results.flatMap(({ cases }) => cases.map(({ problem }) => problem)));
const peerTimesMs = JSON.parse(
  execFileSync('python3', [fileURLToPath(new URL('gemm-peer.py', import.meta.url))], { input }),
);
for (const { name, cases } of results) {
  const ratios = cases.map(({ problem, best }) => {
    const peerMs = peerTimesMs.shift();
    const shape = `${problem.m} x ${problem.n} x ${problem.k} ${problem.transA ? 'T' : 'N'}${problem.transB ? 'T' : 'N'}`;
    const ratio = peerMs / best.timeMs;
    console.log(
      `  ${shape}: ${best.timeMs.toPrecision(3)} ms, cuBLAS ${peerMs.toPrecision(3)} ms, ${ratio.toFixed(2)}, ${describe(best)}`,
    );
    return ratio;
  });
  console.log(`${name}: ${Math.exp(mean(ratios.map(Math.log))).toFixed(3)} of cuBLAS`);
}
