// Compares random kernels with their rewritten forms, on one core. Usage: node bench/rewrite-fuzz.mjs [count] [first seed]
import { mkdtempSync, writeFileSync } from 'node:fs';
import { getPriority, setPriority, tmpdir } from 'node:os';
import { join } from 'node:path';
import { compareKernels, seeds } from '../test/fuzz/kernels.mjs';

const COUNT = Number(process.argv[2] ?? 10_000);
const FIRST = Number(process.argv[3] ?? 1);
const NICENESS = 5;
const KERNELS_PER_LINE = 250;

setPriority(Math.max(NICENESS, getPriority()));
let folder;

function keep({ seed, fault, config, original = '', rewritten = '' }) {
  folder ??= mkdtempSync(join(tmpdir(), 'wgtune-rewrites-'));
  writeFileSync(join(folder, `${seed}.wgsl`), original);
  writeFileSync(join(folder, `${seed}-rewritten.wgsl`), rewritten);
  console.log(`Seed ${seed}, ${JSON.stringify(config)}, kept in ${folder}: ${fault}`);
}

const start = performance.now();
const seconds = () => ((performance.now() - start) / 1000).toFixed(0);
const { faults, paths } = await compareKernels(seeds(FIRST, COUNT), (report, sofar) => {
  if (report.fault) keep(report);
  if (sofar.compared % KERNELS_PER_LINE === 0)
    console.log(`Up to seed ${report.seed}: ${sofar.faults.length} faults, ${seconds()} s`);
});
console.table(paths);
console.log(`Seeds ${FIRST} to ${FIRST + COUNT - 1}: ${faults.length} faults, ${seconds()} s`);
if (faults.length > 0) process.exitCode = 1;
