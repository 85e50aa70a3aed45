// Uniform u32 beside cuRAND, for the five generators that both have. Both write their states back.
// --matrix also times the whole matrix.
// Usage: node bench/rng.mjs [--matrix] [--no-audit] [--bytes N] [--fields '{"threads": [256]}']
import { spawnSync } from 'node:child_process';
import { parseArgs } from 'node:util';
import { packagePath } from '../dist/util/package.js';
import { withService } from './support/service.mjs';

const SHARED = ['philox4x32_10', 'xorwow', 'mrg32k3a', 'mtgp32', 'mt19937'];
const PEER_TIMEOUT_MS = 30_000;
const SHOWN_FAILURES = 12;

const { values } = parseArgs({
  options: {
    matrix: { type: 'boolean' },
    'no-audit': { type: 'boolean' },
    bytes: { type: 'string', default: String(512 * 2 ** 20) },
    fields: { type: 'string', default: '{}' },
  },
});
const workload = { name: 'rng', bytes: Number(values.bytes), ...JSON.parse(values.fields) };
const verify = { audit: !values['no-audit'] };

const rate = (gbPerSecond) => (gbPerSecond === undefined ? '-' : gbPerSecond.toFixed(gbPerSecond < 100 ? 2 : 0));
const shape = (best) => (best ? `${best.config.threads} x ${best.config.blocks}` : 'none');
const row = (name, ...cells) => console.log(name.padEnd(18) + cells.map((cell) => `${cell}`.padStart(13)).join(''));

function curandRates() {
  const options = { encoding: 'utf8', timeout: PEER_TIMEOUT_MS };
  const { stdout, stderr, error } = spawnSync('python3', [packagePath('bench/rng-curand.py'), values.bytes], options);
  if (error || stderr) console.log(`cuRAND: ${error?.message ?? stderr.trim().split('\n').at(-1)}`);
  return new Map((stdout?.match(/^\[.*\]$/gm) ?? []).map((line) => JSON.parse(line)));
}

async function report(service, { job, seconds }) {
  const { device, progress, compiles, retakes, phasesMs, timers, warnings } = job;
  console.log(`${progress.done} benchmarks on ${device.name} in ${seconds.toFixed(1)} s; ${progress.failed} failed.`);
  console.log(JSON.stringify({ compiles, retakes, phasesMs, timers, warnings: warnings.map(({ code }) => code) }));
  if (progress.failed === 0) return;
  const { items } = await service.call(`/v1/jobs/${job.id}/failures?group=cause`);
  for (const group of items.slice(0, SHOWN_FAILURES)) console.log(JSON.stringify(group).slice(0, 600));
}

async function besideCurand(service) {
  const fields = { generators: SHARED, types: ['u32'], distributions: ['uniform'], saveStates: true };
  const result = await service.run({
    workload: { ...workload, ...fields },
    timing: { iterations: 9, statistic: 'median' },
    verify,
  });
  await report(service, result);
  const peer = curandRates();
  row('GB/s', 'shape', 'wgtune', 'cuRAND', 'ratio');
  const ratios = result.job.parts.map(({ name, cases: [{ best }] }) => {
    const ratio = best?.gbPerSecond / peer.get(name);
    row(name, shape(best), rate(best?.gbPerSecond), rate(peer.get(name)), ratio ? ratio.toFixed(2) : '-');
    return ratio;
  });
  const mean = ratios.reduce((product, ratio) => product * ratio) ** (1 / ratios.length);
  row('geometric mean', '', '', '', mean ? mean.toFixed(2) : '-');
}

async function wholeMatrix(service) {
  const result = await service.run({ workload, verify });
  await report(service, result);
  row('', 'shape', 'score', 'worst share', 'failed', 'least GB/s', 'most GB/s');
  for (const { name, best, engines, cases } of result.job.parts) {
    const rates = cases.flatMap((each) => each.best?.gbPerSecond ?? []);
    const shares = [best?.meanShare, best?.worstShare].map((share) => share?.toFixed(3) ?? '-');
    row(name, shape(best), ...shares, engines[0].failed, rate(Math.min(...rates)), rate(Math.max(...rates)));
  }
}

// Each has a fresh service, so that the matrix finds nothing compiled or measured.
await withService({}, besideCurand);
if (values.matrix) await withService({}, wholeMatrix);
