import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { Job } from '../../src/spec/results/job.js';
import { packagePath } from '../../src/util/package.js';
import { EXAMPLES } from '../../src/web/examples.js';
import { ownApp, sharedApp } from '../support/app.js';
import { button, jobStatus, link, sharedBrowser, shows, tabTo } from '../support/browser.js';
import { eventually } from '../support/command.js';
import { squares } from '../support/jobs.js';

const app = sharedApp();
const visit = sharedBrowser();
const example = (name: string): string => readFileSync(packagePath(`examples/transpose/${name}`), 'utf8');

const editorOf = (page: Page) => page.getByRole('textbox', { name: 'Job as JSON or YAML' });

async function write(page: Page, text: string): Promise<void> {
  await editorOf(page).focus();
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText(text);
}

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    ([fileName, contents]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([contents], fileName));
      return transfer;
    },
    [name, text],
  );
  await editorOf(page).dispatchEvent('drop', { dataTransfer });
}

async function submitted(page: Page) {
  await button(page, 'Submit job').click();
  await shows(jobStatus(page), 'queued');
  return (await app.http.get(`/v1/jobs/${page.url().split('/').at(-1)}/spec`).expect(200)).body;
}

test('only this page loads the editor, which puts each fault at its place', async () => {
  const page = await visit(app, '/', { provoked: /400/ });
  await shows(page.locator('main'), 'Recent jobs');
  const scripts = () =>
    page.evaluate(() => performance.getEntriesByType('resource').filter(({ name }) => name.includes('/form-')).length);
  expect(await scripts()).toBe(0);
  await tabTo(link(page, 'New job'));
  await page.keyboard.press('Enter');
  await write(page, '{\n  "name": "a",\n}');
  expect(await scripts()).toBe(1);
  await shows(page.locator('main'), 'Line 2, column 14 JSON allows no comma after the last item.');
  await shows(page.locator('.cm-lineNumbers'), '123');

  const faulty = JSON.stringify(squares(), null, 2).replace('ceil(N / 64)', 'ceil(M / 64)');
  await write(page, faulty);
  await tabTo(button(page, 'Submit job'));
  await page.keyboard.press('Enter');
  const [{ pointer, message }] = (await app.send(faulty).expect(400)).body.errors;
  await shows(page.getByRole('alert'), `${pointer} ${message}`);
  await shows(page.getByRole('alert'), `Line ${faulty.split('\n').findIndex((line) => line.includes('ceil(M')) + 1},`);
  await shows(page.locator('.cm-lintRange-error'), 'ceil(M / 64)');
});

test('a YAML draft survives a reload and another example, and keeps its floats', async () => {
  const page = await visit(app, '/new');
  await write(page, stringify(squares({ name: 'kept', problem: { N: 100, GAIN: 2 } })).replace('GAIN: 2', 'GAIN: 2.0'));
  await page.getByRole('combobox', { name: 'Example' }).selectOption({ index: 2 });
  await shows(editorOf(page), 'gemm');
  await page.reload();
  await page.getByRole('combobox', { name: 'Example' }).selectOption({ index: 0 });
  await shows(editorOf(page), 'name: kept');
  expect(await submitted(page)).toMatchObject({ name: 'kept', floats: ['GAIN'] });
});

test('a dropped shader fills the job that names it', async () => {
  const page = await visit(app, '/new');
  await editorOf(page).waitFor();
  await drop(page, 'job.yaml', example('job.yaml'));
  await shows(editorOf(page), 'tiled-transpose');
  await button(page, 'Submit job').click();
  await shows(page.getByRole('alert'), 'Drop transpose.wgsl');
  await drop(page, 'transpose.wgsl', example('transpose.wgsl'));
  await button(page, 'Remove transpose.wgsl').waitFor();
  const { name, engines } = await submitted(page);
  expect([name, engines[0].source]).toEqual(['tiled-transpose', example('transpose.wgsl')]);
});

test('a dropped shader that no job names gets a job written for it', async () => {
  const page = await visit(app, '/new');
  await editorOf(page).waitFor();
  await drop(page, 'notes.txt', 'Nothing.');
  await shows(page.getByRole('alert'), 'notes.txt is neither');
  await drop(page, 'flip.wgsl', example('transpose.wgsl'));
  await shows(editorOf(page), 'name: flip');
  const { engines } = await submitted(page);
  expect(engines[0]).toMatchObject({ sourceName: 'flip.wgsl', default: { TILE_DIM: 32 } });
});

test('shaders that are opened together each get a job', async () => {
  const page = await visit(app, '/new');
  await editorOf(page).waitFor();
  const fileOf = (name) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(example('transpose.wgsl')) });
  await page.locator('input[type=file]').setInputFiles(['flip.wgsl', 'flop.wgsl'].map(fileOf));
  await shows(editorOf(page), 'name: flop');
  expect((await page.locator('option').allTextContents()).join()).toMatch(/flip.*flop|flop.*flip/);
});

test('a job with a data file is sent to the command line', async () => {
  const page = await visit(app, '/new');
  await editorOf(page).waitFor();
  await drop(page, 'job.json', JSON.stringify({ name: 'data', buffers: { x: { fill: { file: 'x.npy' } } } }));
  await shows(editorOf(page), 'x.npy');
  await button(page, 'Submit job').click();
  await shows(page.getByRole('alert'), 'cannot upload data files');
});

test('a retry after a lost reply makes no second job, even after a reload, but a later submit does', async () => {
  const own = await ownApp();
  const count = async () => (await own.list('/v1/jobs', Job)).length;
  const page = await visit(own, '/new', { provoked: /net::ERR_/ });
  await page.route('**/v1/jobs', (route) =>
    route
      .fetch()
      .then(() => route.abort())
      .catch(() => {}),
  );
  await button(page, 'Submit job').click();
  await eventually(async () => expect(await count()).toBe(1));
  await page.reload();
  await page.unrouteAll();
  for (const expected of [1, 2]) {
    await button(page, 'Submit job').click();
    await shows(jobStatus(page), 'queued');
    expect(await count()).toBe(expected);
    await link(page, 'New job').click();
  }
});

test('the examples are jobs that the service accepts', async () => {
  for (const job of Object.values(EXAMPLES)) await app.post(JSON.stringify(job));
});
