// Captures a program of each of five libraries, and runs the default of every job that was written.
// Usage: node bench/capture.mjs [--node-only] [--runs N] [--net=ARGUMENTS] [--keep FOLDER] [part of a library's name...]
// --net gives TensorFlow.js's program its arguments, such as --net="--batch 16 --size 224 --repeats 300 --net-only".
// Jobs run on Dawn. Without a GPU, pages run on another adapter, and the two times cannot be compared.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import { parseArgs } from 'node:util';
import { median } from '../dist/timing/statistics.js';
import { APPLICATIONS, isPage, replay, runCaptured, runPlainly } from '../test/support/applications.mjs';
import { loadAverage, percent, spread } from './support/format.mjs';

const LONG_KERNEL_MS = 0.05;
const AGREEMENT = 0.1;

const { values: options, positionals: names } = parseArgs({
  allowPositionals: true,
  options: {
    'node-only': { type: 'boolean' },
    runs: { type: 'string', default: '3' },
    net: { type: 'string', default: '' },
    keep: { type: 'string' },
  },
});
const chosen = APPLICATIONS.filter((application) => !(options['node-only'] && isPage(application)))
  .filter(
    ({ library }) => names.length === 0 || names.some((name) => library.toLowerCase().includes(name.toLowerCase())),
  )
  .map((each) => ({ ...each, args: each.library === 'TensorFlow.js' ? options.net.split(' ').filter(Boolean) : [] }));
if (chosen.length === 0) throw new Error(`The libraries are ${APPLICATIONS.map(({ library }) => library).join(', ')}.`);
if (chosen.some(isPage))
  Object.assign(process.env, await (await import('../test/support/chromium.mjs')).chromiumVariables());

/** In turns, so that a change in the machine's load falls on both. */
async function runBothWays(application, out) {
  const [plain, captured] = [[], []];
  do {
    plain.push(await runPlainly(application));
    captured.push(await runCaptured(application, out));
  } while (!isPage(application) && plain.length < Number(options.runs));
  return { plain, captured };
}

function printCost(title, { plain, captured }, msOf) {
  const [without, within] = [plain.map(msOf), captured.map(msOf)];
  if (without.some(Number.isNaN)) return;
  const ratio = (median(within) / median(without)).toFixed(2);
  console.log(`  ${title}: ${spread(without)} ms plainly, ${spread(within)} ms captured, ${ratio} times`);
}

/** A kernel counts as reproduced only if the job of each of its sizes is. */
async function replayKernel(out, { name, sizes }) {
  const ratios = [];
  let isReproduced = true;
  for (const size of sizes) {
    const { reason, hazards, timeMs } = await replay(out, size);
    const title = `  ${size.job ?? name}`.padEnd(44);
    if (reason !== undefined) {
      console.log(`${title} NOT REPRODUCED: ${reason}`);
      isReproduced = false;
      continue;
    }
    if (hazards.length > 0) console.log(`${title} reproduced, but the audit finds: ${hazards.join(', ')}`);
    if (!(size.medianMs > LONG_KERNEL_MS)) continue;
    ratios.push(size.medianMs / timeMs);
    // As in the profile, each run then has a pass of its own, and does not find its data where the last run left it.
    const { timeMs: coldMs } = await replay(out, size, { cache: 'cold' });
    const times = `profile ${size.medianMs.toFixed(4)} ms (${size.calls} calls), job ${timeMs.toFixed(4)} ms`;
    console.log(`${title} ${times}, ${ratios.at(-1).toFixed(2)} times; with a cold cache ${coldMs?.toFixed(4)} ms`);
  }
  return { isReproduced, ratios };
}

function summary(title, kernels) {
  const reproduced = kernels.filter(({ isReproduced }) => isReproduced).length;
  const ratios = kernels.flatMap((kernel) => kernel.ratios);
  const agreeing = ratios.filter((ratio) => Math.abs(ratio - 1) <= AGREEMENT).length;
  const times =
    ratios.length > 0 ? `; profile over job ${spread(ratios)}, ${agreeing} of ${ratios.length} within 10 %` : '';
  return `${title.padEnd(17)} ${reproduced} of ${kernels.length} kernels reproduced (${percent(reproduced / kernels.length)})${times}`;
}

const folder = options.keep ?? mkdtempSync(join(tmpdir(), 'wgtune-bench-'));
const byLibrary = new Map();
try {
  for (const application of chosen) {
    const out = join(folder, parse(application.file).name);
    const runs = await runBothWays(application, out);
    const { kernels, calls, adapter, gaps } = runs.captured.at(-1).profile;
    console.log(
      `\n${application.library}: ${kernels.length} kernels, ${calls} calls, on ${Object.values(adapter).join(' ')}`,
    );
    const checksums = new Set([...runs.plain, ...runs.captured].map(({ checksum }) => checksum));
    console.log(
      checksums.size === 1 ? '  Its results are the same when captured.' : '  ITS RESULTS DIFFER between runs.',
    );
    for (const gap of gaps) console.log(`  Not observed: ${gap}`);
    if (!isPage(application)) printCost('The whole command', runs, ({ ms }) => ms);
    printCost('Its process', runs, ({ output }) => Number(/^process (\S+) ms/m.exec(output)?.[1]));
    printCost('One run of its net', runs, ({ output }) => Number(/^net (\S+) ms/m.exec(output)?.[1]));
    const replayed = [];
    for (const kernel of kernels) replayed.push(await replayKernel(out, kernel));
    byLibrary.set(application.library, replayed);
  }
} finally {
  if (!options.keep) rmSync(folder, { recursive: true });
}
console.log();
for (const [library, kernels] of byLibrary) console.log(summary(library, kernels));
console.log(`${summary('All', [...byLibrary.values()].flat())}\nThe target is 95 % of 50 or more. ${loadAverage()}`);
