// What the audit adds to a job, and all that it finds in jobs that are meant to be sound.
// Usage: node bench/audit-cost.mjs [name...] [--runs 5] [--seconds 1]
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { loadJobFile } from '../dist/cli/job-file/load.js';
import { packagePath } from '../dist/util/package.js';
import { spread } from './support/format.mjs';
import { withQuietService } from './support/service.mjs';

const AUDIT_CODES = ['out-of-bounds', 'unstable', 'needs-zeroed', 'overwrites-input', 'audit-incomplete'];

const { values: options, positionals: chosen } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '5' }, seconds: { type: 'string', default: '1' } },
});
const jobFile = (name) => JSON.parse(readFileSync(packagePath(`test/jobs/${name}.json`), 'utf8'));
const search = { maxSeconds: Number(options.seconds) };
const sparse = { name: 'sparse-preconditioner', blockSize: 3, matrix: { grid: [12, 12, 6] } };
const jobs = {
  ...Object.fromEntries(['saxpy', 'reduce', 'faults'].map((name) => [name, jobFile(name)])),
  'gemm f32': { workload: { name: 'gemm', m: 2048, n: 2048, k: 2048 }, search },
  'gemm f16': { workload: { name: 'gemm', m: 2048, n: 2048, k: 2048, type: 'f16' }, search },
  'gemm ragged': { workload: { name: 'gemm', m: 1001, n: 515, k: 777, transA: true, beta: 0.5 }, search },
  'gemm skinny': { workload: { name: 'gemm', m: 510, n: 3, k: 50001, ldc: 5 }, search },
  rng: {
    workload: {
      name: 'rng',
      types: ['f32'],
      distributions: ['uniform'],
      bytes: 2 ** 24 + 20,
      threads: [256],
      blocks: [128],
    },
  },
  philox: { workload: { name: 'rng', generators: ['philox4x32_10'] } },
  dilu: { workload: sparse, search: { maxTrials: 2 } },
  ilu0: { workload: { ...sparse, kind: 'ilu0' }, search: { maxTrials: 2 } },
};
for (const name of readdirSync(packagePath('examples'))) {
  const path = packagePath(`examples/${name}/job.yaml`);
  if (existsSync(path)) jobs[name] = { ...(await loadJobFile(path)).job, search };
}
const isChosen = (name) => chosen.length === 0 || chosen.some((part) => name.includes(part));

await withQuietService({}, async (service) => {
  const run = (spec, audit = true) => service.run({ ...spec, reuse: false, verify: { ...spec.verify, audit } });
  const report = async (name, { job, seconds }) => {
    const { items } = await service.call(`/v1/jobs/${job.id}/failures?limit=1000`);
    const failed = items.filter(({ error }) => AUDIT_CODES.includes(error.cause));
    const warnings = job.warnings.filter(({ code }) => AUDIT_CODES.includes(code));
    const auditSeconds = job.phasesMs.audit / 1000;
    console.log(
      `${name} on ${job.device.name}: ${auditSeconds.toFixed(2)} s of ${seconds.toFixed(2)} s, ${failed.length} failed`,
    );
    for (const { message } of [...warnings, ...failed.slice(0, 2).map(({ error }) => error)])
      console.log(`    ${message}`);
  };
  if (isChosen('gemm-384')) {
    const [audited, plain] = [[], []];
    while (audited.length < Number(options.runs)) {
      plain.push(await run(jobFile('gemm-384'), false));
      audited.push(await run(jobFile('gemm-384')));
    }
    await report('gemm-384', audited.at(-1));
    console.log(`    the audit: ${spread(audited.map(({ job }) => job.phasesMs.audit / 1000))} s`);
    const secondsOf = (runs) => spread(runs.map(({ seconds }) => seconds));
    console.log(`    the job: ${secondsOf(audited)} s, and ${secondsOf(plain)} s with no audit`);
  }
  for (const [name, spec] of Object.entries(jobs)) if (isChosen(name)) await report(name, await run(spec));
});
