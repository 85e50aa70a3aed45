// Makes the picture of a job's page that the docs show. WGTUNE_API_KEY is used where it is set.
// Usage: node scripts/screenshot.mjs (--url <service> | --data-dir <folder>) [--job <id or name>] [--out <file>] [--dark]
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { startService } from '../bench/support/service.mjs';
import { createClient } from '../dist/client/index.js';
import { packagePath } from '../dist/util/package.js';
import { launchChromium } from '../test/support/chromium.mjs';

const MAX_BYTES = 200_000;
const VIEWPORT = { width: 1280, height: 1400 };

const { values: flags } = parseArgs({
  options: {
    url: { type: 'string' },
    'data-dir': { type: 'string' },
    job: { type: 'string' },
    out: { type: 'string', default: packagePath('docs/dashboard.png') },
    dark: { type: 'boolean' },
  },
});
const apiKey = process.env.WGTUNE_API_KEY || undefined;

/** Without a name or an id, the latest job that succeeded. */
async function findJob(client) {
  for await (const job of client.jobs({ status: 'succeeded', name: flags.job })) return job;
  if (!flags.job) throw new Error('No job has succeeded.');
  return client.job(flags.job);
}

async function photograph(baseUrl) {
  const client = createClient({ baseUrl, apiKey });
  const job = await findJob(client);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: VIEWPORT, colorScheme: flags.dark ? 'dark' : 'light' });
    if (apiKey) await page.addInitScript((key) => sessionStorage.setItem('wgtune-key', key), apiKey);
    await page.goto(`${client.baseUrl}/#/jobs/${job.id}`);
    await page.locator('[aria-busy=false] canvas').waitFor();
    const { y, height } = await page.getByRole('region', { name: 'Heat map' }).boundingBox();
    return await page.screenshot({
      fullPage: true,
      clip: { x: 0, y: 0, width: VIEWPORT.width, height: y + height + 11 },
    });
  } finally {
    await browser.close();
  }
}

if (Boolean(flags.url) === Boolean(flags['data-dir'])) throw new Error('Give either --url or --data-dir.');
const service = flags.url
  ? undefined
  : await startService({ env: { WGTUNE_DATA_DIR: resolve(flags['data-dir']), WGTUNE_WORKERS: '0' } });
const picture = await photograph(flags.url ?? service.url).finally(() => service?.stop());
if (picture.length > MAX_BYTES)
  throw new Error(`The picture has ${picture.length} bytes, over ${MAX_BYTES}. Choose a smaller job.`);
writeFileSync(flags.out, picture);
console.log(`Wrote ${flags.out} (${Math.round(picture.length / 1000)} kB).`);
