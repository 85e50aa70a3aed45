// Times the dashboard's job page in Chromium, while a large job's trials arrive and once it has ended.
// Usage: node bench/dashboard.mjs [trials] [--screenshot <file>]
import { cpus } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { resolveSpec } from '../dist/spec/job/job-spec.js';
import { openStore } from '../dist/store/store.js';
import { launchChromium } from '../test/support/chromium.mjs';
import { withService } from './support/service.mjs';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { screenshot: { type: 'string' } },
});
const COUNT = Number(positionals[0] ?? 100_000);
/** The last trials arrive while the page is open, at 200 a second. */
const LIVE = { batches: 50, trials: 20, everyMs: 100 };
const SCROLLED_FRAMES = 300;
const SORTS = 6;
const DEVICE = {
  id: 'none',
  name: 'No device',
  software: true,
  driver: '',
  timer: 'timestamp',
  vendor: '',
  limits: {},
  features: [],
};

/** Made up, since a worker would take hours: five parameters, eight samples, and one failure in twenty. */
function madeUpRow(number) {
  const index = (number * 7919) % COUNT;
  const [A, B, C, D] = [1, 10, 100, 1000].map((place) => Math.floor(index / place) % 10);
  const timeMs = Math.exp(0.05 * (A - 3) ** 2 + 0.1 * B + 0.03 * C + 0.2 * Math.random());
  const outcome =
    number % 20 === 19
      ? { status: 'timeout', samplesMs: [], error: { message: 'It took too long.' } }
      : { status: 'ok', timeMs, samplesMs: Array.from({ length: 8 }, () => timeMs * (0.98 + Math.random() / 25)) };
  const config = { A, B, C, D, E: Math.floor(index / 10_000) };
  return { key: String(number), trial: { engine: 'made-up', config, converged: true, compileMs: 20, ...outcome } };
}

function resultAt(done) {
  const progress = { space: COUNT, planned: COUNT, done, failed: Math.floor(done / 20), reused: 0 };
  return { verification: 'none', progress, engines: [], warnings: [] };
}

function report(what, times) {
  const sorted = times.toSorted((left, right) => left - right);
  const at = (share) => sorted[Math.floor((sorted.length - 1) * share)].toFixed(0);
  console.log(
    `${what}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, longest ${at(1)} ms (n = ${times.length})`,
  );
}

/** In the page: the gaps between frames, until the table has `rows` or `frames` have been scrolled. */
async function frameGaps({ rows, frames }) {
  const scroller = document.querySelector('.trials');
  const gaps = [];
  let last = await new Promise(requestAnimationFrame);
  while (frames ? gaps.length < frames : !scroller.querySelector(`[aria-rowcount="${rows + 1}"]`)) {
    // So far that every row is new.
    if (frames) scroller.scrollTop += scroller.scrollHeight / frames;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}

/** In the page: from a click until the frame that shows its effect has been drawn. */
async function clickToFrame(button) {
  const start = performance.now();
  button.click();
  await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - start;
}

async function timeLoad(page, what, rows, open) {
  const start = performance.now();
  const seconds = () => ((performance.now() - start) / 1000).toFixed(1);
  await open();
  await page.locator('[aria-rowcount]').waitFor();
  const first = seconds();
  await page.locator(`[aria-rowcount="${rows + 1}"]`).waitFor({ timeout: 300_000 });
  console.log(`Opening ${what}: first rows after ${first} s, all ${rows} after ${seconds()} s`);
}

await withService({ env: { WGTUNE_WORKERS: '0' } }, async ({ url, dataDir }) => {
  const store = await openStore(dataDir, 'worker');
  await store.devices.hold(DEVICE);
  const { id } = await store.jobs.create(resolveSpec({ name: 'large', engines: [] }), resultAt(0));
  const claim = await store.claims.next(DEVICE);
  let done = 0;
  const record = (count) =>
    claim.record(
      Array.from({ length: count }, () => madeUpRow(done++)),
      resultAt(done),
    );
  const early = COUNT - LIVE.batches * LIVE.trials;
  while (done < early) await record(Math.min(5000, early - done));

  const browser = await launchChromium();
  try {
    console.log(`${COUNT} trials, Chromium ${browser.version()}, ${cpus().length} cores (${cpus()[0].model})`);
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
    await timeLoad(page, 'a running job', early, () => page.goto(`${url}/#/jobs/${id}`));
    const liveGaps = page.evaluate(frameGaps, { rows: COUNT });
    while (done < COUNT) await Promise.all([record(LIVE.trials), sleep(LIVE.everyMs)]);
    report('Frames while trials arrive', await liveGaps);
    await claim.finish(resultAt(done));

    await timeLoad(page, 'an ended job', COUNT, () => page.reload());
    await page.locator('.trials').scrollIntoViewIfNeeded();
    report('Frames while scrolling', await page.evaluate(frameGaps, { frames: SCROLLED_FRAMES }));
    for (const name of ['Time', 'A', 'Status']) {
      const times = [];
      const heading = page.getByRole('button', { name, exact: true });
      while (times.length < SORTS) times.push(await heading.evaluate(clickToFrame));
      report(`Sorting by ${name}`, times);
    }
    if (flags.screenshot) await page.screenshot({ path: flags.screenshot, fullPage: true });
  } finally {
    await browser.close();
    await store.close();
  }
});
