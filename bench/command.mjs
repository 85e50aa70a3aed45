// `wgtune tune` from its start to its exit, beside a bare Dawn script and the same job on a running service.
// Usage: node bench/command.mjs [job file...] [--runs 5] [--served-runs 3]
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import { findAdapters } from '../dist/hosts/node/adapters.js';
import { packagePath } from '../dist/util/package.js';
import { spread } from './support/format.mjs';
import { IDLE_MS, NO_COMPILE_CACHE, withQuietService } from './support/service.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '5' }, 'served-runs': { type: 'string', default: '3' } },
});
const files =
  positionals.length > 0 ? positionals : ['saxpy', 'gemm-384'].map((name) => packagePath(`test/jobs/${name}.json`));

/** Each starts on a GPU that has gone idle, and on a store that does not exist yet. */
async function timed(args, moreEnv) {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-bench-'));
  const env = { ...process.env, ...NO_COMPILE_CACHE, WGTUNE_DATA_DIR: folder, ...moreEnv };
  await sleep(IDLE_MS);
  const startMs = performance.now();
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  const seconds = (performance.now() - startMs) / 1000;
  rmSync(folder, { recursive: true });
  return { seconds, job: stdout && JSON.parse(stdout) };
}

async function series(title, count, once) {
  const runs = [];
  while (runs.length < Number(count)) runs.push(await once());
  if (runs.length === 0) return;
  console.log(`${title}: ${spread(runs.map(({ seconds }) => seconds))} s`);
  const jobs = runs.flatMap(({ job }) => job || []);
  if (jobs.length === 0) return;
  const tally = (texts) =>
    [...new Set(texts)].map((text) => `${text} in ${texts.filter((each) => each === text).length}`);
  console.log(`    the job itself: ${spread(jobs.map(({ phasesMs }) => phasesMs.total / 1000))} s`);
  console.log(`    ran on: ${tally(jobs.map(({ device }) => device.name)).join(', ')}`);
  console.log(`    winner's time: ${spread(jobs.map(({ best }) => best.timeMs * 1000))} µs`);
  console.log(
    `    warned: ${tally(jobs.flatMap(({ warnings }) => warnings.map(({ code }) => code))).join(', ') || 'never'}`,
  );
}

const { env } = await findAdapters(() => {});
await series('A bare Dawn script', 3, () => timed([packagePath('bench/support/bare-dawn-main.mjs')], env));
for (const file of files) {
  const spec = JSON.parse(readFileSync(file, 'utf8'));
  const command = [packagePath('dist/cli/main.js'), 'tune', file, '--json'];
  console.log(spec.name);
  await series('  tune --temporary', options.runs, () => timed([...command, '--temporary']));
  await series('  tune, on a new store', options.runs, () => timed(command));
  await series('  served', options['served-runs'], () =>
    withQuietService({}, (service) => service.run({ ...spec, reuse: false })),
  );
}
