// The dashboard with real browsers: Chromium as a second device, and Firefox as the one that shows the pages.
import { expect, onTestFinished, test } from 'vitest';
import { Device } from '../../src/spec/results/device.js';
import { formatTime } from '../../src/web/format.js';
import { button, column, panel, sharedBrowser, shows } from '../support/browser.js';
import { eventually } from '../support/command.js';
import { launchFirefox } from '../support/firefox.mjs';
import { squares, variants } from '../support/jobs.js';
import { prefixProxy } from '../support/prefix-proxy.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
const visit = sharedBrowser({ webgpu: true });

test('a browser joins by the link, stands beside Dawn in the matrix, and leaves when it is withdrawn', async () => {
  const page = await visit(service, '/');
  await page.getByLabel('What to call the new device').fill('pocket');
  await button(page, 'Add a device').click();
  const invitations = page.getByRole('list', { name: 'Invitations' });
  const guest = await page.context().browser().newPage();
  onTestFinished(() => guest.close());
  await guest.goto(await invitations.getByRole('link').textContent());
  await guest.getByRole('button', { name: /start/i }).click();
  await shows(invitations, 'Joined as pocket');
  const { browser, name } = (await service.list('/v1/devices', Device)).find(({ runtime }) => runtime === 'browser');
  const row = panel(page, 'Devices').getByRole('row', { name: 'pocket' });
  await shows(row.getByRole('cell').nth(1), `${browser.name} ${browser.version}`);

  const runs = await Promise.all(
    [service.device.id, 'pocket'].map((device) => service.run(squares({ engines: [variants(2)], device }))),
  );
  await page.goto(`${service.url}/#/across?job=${runs[0].job.id}`);
  const costs = panel(page, 'What it costs each device');
  await shows(costs, name);
  expect((await column(costs, 'Its best')).sort()).toEqual(runs.map(({ job }) => formatTime(job.best.timeMs)).sort());

  await page.goto(`${service.url}/#/`);
  await button(page, 'Withdraw').click();
  await shows(row, 'offline');
});

test('in Firefox and behind a path prefix, a job is written, followed and taken away', async () => {
  const [firefox, proxy] = await Promise.all([launchFirefox(), prefixProxy(service)]);
  onTestFinished(() => firefox.close());
  const page = await firefox.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error)));
  await page.evaluateOnNewDocument(() =>
    addEventListener('securitypolicyviolation', ({ violatedDirective }) => reportError(new Error(violatedDirective))),
  );
  const textOf = (selector: string) => page.$eval(selector, ({ textContent }) => textContent);
  const has = (selector: string, text: string) =>
    eventually(async () => expect(await textOf(selector)).toContain(text));
  const write = async (text: string): Promise<void> => {
    await (await page.waitForSelector('.cm-content')).click();
    await page.keyboard.down('Control');
    await page.keyboard.press('a');
    await page.keyboard.up('Control');
    await page.evaluate((pasted) => document.execCommand('insertText', false, pasted), text);
  };
  await page.goto(`${proxy.url}/#/new`);
  await write('{"name": 1,}');
  await has('main', 'Line 1, column 11');
  await write(JSON.stringify(squares({ name: 'from Firefox', engines: [variants(3)] })));
  await page.click('button.primary');
  await has('main [role=status]', 'succeeded');
  await has('[aria-label=WGSL]', '@compute');
  await page.waitForSelector('[aria-rowcount="4"]');
  await page.waitForSelector('.plot canvas');
  const { body } = await service.http.get(`/v1/jobs/${page.url().split('/').at(-1)}/kernel`).expect(200);
  await eventually(async () => expect(await textOf('[aria-label=WGSL] code')).toBe(body.source));
  expect(faults).toEqual([]);
});
