// The CPU time that apply() adds to encoding a dispatch, and its size.
// Usage: node bench/apply.mjs [--chromium] [--rounds 300]
import { spawnSync } from 'node:child_process';
import { readFileSync, writeSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { gzipSync } from 'node:zlib';
import { apply } from '../dist/apply/index.js';
import { table } from '../dist/cli/terminal.js';
import { findAdapters } from '../dist/hosts/node/adapters.js';
import { patchFrom } from '../dist/patch/index.js';
import { median } from '../dist/timing/statistics.js';
import { sum } from '../dist/util/collections.js';
import { KERNELS, measureEncoding, shader } from './support/encoding-cost.mjs';
import { loadAverage, percent } from './support/format.mjs';

const { values: flags } = parseArgs({
  options: { chromium: { type: 'boolean' }, rounds: { type: 'string', default: '300' }, adapter: { type: 'string' } },
});
const patch = patchFrom(
  KERNELS.replaced.map((value) => ({
    name: `store-${value}`,
    source: shader(value),
    entryPoint: 'main',
    constants: {},
    workgroups: [4, 1, 1],
    gpu: { vendor: '', architecture: '', name: '', software: false },
    speedup: 1,
    tuned: { source: shader(value, 128), workgroups: [2, 1, 1], requires: { limits: {}, features: [] } },
    bindings: [],
  })),
);
const settings = { patch, rounds: Number(flags.rounds), count: 1000 };

async function inDawn(adapter) {
  const { requestAdapter } = await import('../dist/hosts/node/dawn/instance.js');
  const openDevice = async () => (await requestAdapter(adapter)).requestDevice();
  return measureEncoding({ ...settings, apply, openDevice });
}

async function inChromium() {
  const { bundleApply } = await import('../test/apply/bundle.mjs');
  const { launchChromium } = await import('../test/support/chromium.mjs');
  const { servePages } = await import('../test/support/page-server.mjs');
  const { code } = await bundleApply();
  console.log(`Minified: ${Buffer.byteLength(code)} bytes, and ${gzipSync(code).length} gzipped.`);
  const measuring = readFileSync(new URL('support/encoding-cost.mjs', import.meta.url));
  // An isolated page has a finer clock.
  const isolated = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
  const server = await servePages(
    { 'index.html': '<!doctype html>', 'apply.js': code, 'cost.js': measuring },
    isolated,
  );
  const browser = await launchChromium({ webgpu: true });
  try {
    const page = await browser.newPage();
    await page.goto(`${server.origin}/index.html`);
    return await page.evaluate(async (given) => {
      const [{ apply }, { measureEncoding }] = [await import('./apply.js'), await import('./cost.js')];
      const openDevice = async () => (await navigator.gpu.requestAdapter()).requestDevice();
      return measureEncoding({ ...JSON.parse(given), apply, openDevice });
    }, JSON.stringify(settings));
  } finally {
    await browser.close();
    server.close();
  }
}

function report({ rows, counts, adapter }) {
  const each = 2 * settings.rounds * settings.count;
  if (counts.replaced !== each || counts.leftAlone.unknown !== each) {
    throw new Error(`Other dispatches were timed than were meant: ${JSON.stringify(counts)}`);
  }
  const cells = rows.map(({ shape, kernel, plain, patched, control }) => {
    const added = (samples) => percent(median(samples.map((sample, round) => sample / plain[round])) - 1);
    const times = [plain, patched].map((samples) => `${median(samples).toFixed(0)} ns`);
    return [shape, kernel, ...times, added(patched), added(control), percent(sum(patched) / sum(plain) - 1)];
  });
  const heads = ['Dispatches', 'Kernel', 'Plain', 'Patched', 'Added', 'Control', 'Added in all'];
  writeSync(1, `${adapter}, ${cpus()[0].model}, ${loadAverage()}\n${table([heads, ...cells]).join('\n')}\n`);
}

if (flags.chromium) report(await inChromium());
else if (flags.adapter) {
  report(await inDawn(flags.adapter));
  process.exit(0);
} else {
  // A software adapter's environment must be set before the process starts.
  const { names, env } = await findAdapters(console.error);
  const args = [...process.argv.slice(1), '--adapter', names[0]];
  process.exitCode =
    spawnSync(process.execPath, args, { env: { ...process.env, ...env }, stdio: 'inherit' }).status ?? 1;
}
