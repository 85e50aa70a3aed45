// Posts mutated jobs to a service, and fuzzes the readers. Usage: node bench/mutations.mjs [count] [seed] [target]
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { postMutations } from '../test/fuzz/jobs.mjs';
import { fuzzReader, READERS } from '../test/fuzz/readers.mjs';
import { withService } from './support/service.mjs';

const COUNT = Number(process.argv[2] ?? 10_000);
const SEED = Number(process.argv[3] ?? 1);
const ONLY = process.argv[4];
const ENV = { WGTUNE_WORKERS: '0' };

const folder = mkdtempSync(join(tmpdir(), 'wgtune-mutations-'));

function keep(target, { index, input }) {
  const path = join(folder, `${target.replaceAll(' ', '-')}-${index}.txt`);
  writeFileSync(path, input);
  return path;
}

function report(target, { accepted, refused, faults, slowest }) {
  const counts = `${accepted} accepted, ${refused} refused, ${faults.length} faults`;
  console.log(`${target}: ${counts}; slowest ${slowest.ms.toFixed(0)} ms (${keep(target, slowest)})`);
  for (const fault of faults) console.log(`  ${keep(target, fault)}: ${fault.cause}`);
  if (faults.length > 0) process.exitCode = 1;
}

if (!ONLY || ONLY === 'jobs') {
  await withService({ env: ENV }, async ({ url }) => report('jobs', await postMutations(url, COUNT, SEED)));
}
for (const [name, reader] of Object.entries(READERS)) {
  if (!ONLY || ONLY === name) report(name, fuzzReader(reader, COUNT, SEED));
}
