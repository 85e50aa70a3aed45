import { readFile } from 'node:fs/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { formatTime } from '../../src/web/format.js';
import { button, column, jobStatus, link, panel, rowCount, sharedBrowser, shows, tabTo } from '../support/browser.js';
import { eventually } from '../support/command.js';
import { engine, SQUARE, slowJob, squares, variants } from '../support/jobs.js';
import { type Finished, ownService, sharedService } from '../support/service.js';

const MARKUP = '<img src=x onerror=alert(1)><b>&amp;';
const LONG_PATH = 'shaders/compute/matmul/tiled_f16.wgsl';
const NO_WORKERS = { WGTUNE_WORKERS: '0' };

const service = sharedService();
const visit = sharedBrowser();

let marked: Finished;
let sized: Finished;

beforeAll(async () => {
  const parameters = { K: { from: 1, to: 20 }, TAG: [MARKUP, 'plain', 'third'] };
  marked = await service.run(
    squares({
      name: MARKUP,
      labels: [MARKUP],
      engines: [
        engine(MARKUP, `_ = K; ${SQUARE} // {{TAG}}`, { parameters, default: { K: 20, TAG: 'plain' } }),
        engine('typo', `y[i] = missing; // ${MARKUP}`, { sourceName: LONG_PATH }),
        engine('wrong', 'y[i] = x[i];'),
      ],
    }),
  );
  sized = await service.run(squares({ name: 'sized', cases: [{ N: 64 }, { N: 5000 }], engines: [variants(3)] }));
});

describe('a job page', () => {
  test('shows the winner, the warnings and each chart as text', async () => {
    const { job, trials } = marked;
    const page = await visit(service, `/jobs/${job.id}?x=K&y=TAG`);
    const bestTime = formatTime(job.best?.timeMs);
    await shows(panel(page, 'Result'), bestTime);
    await shows(panel(page, 'Result'), `K=${job.best?.config.K} `);
    for (const { message } of job.warnings) await shows(page.getByRole('list', { name: 'Warnings' }), message);
    // Not always the winner's: the default wins where the gain is not sure.
    const leastTime = formatTime(Math.min(...trials.map(({ timeMs }) => timeMs ?? Infinity)));
    const plot = panel(page, 'Best time against trials');
    expect(await plot.getByRole('img').getAttribute('aria-label')).toMatch(new RegExp(`${leastTime}.* of 62 trials`));
    expect((await column(plot, 'Best so far')).at(-1)).toBe(leastTime);

    const times = (some: typeof trials): number[] => some.flatMap(({ timeMs }) => timeMs ?? []).sort((a, b) => a - b);
    expect(await column(panel(page, "Leaders' samples"), 'Time')).toEqual(times(trials).slice(0, 6).map(formatTime));
    const inCell = (tag: string) =>
      trials.filter(({ config }) => config.TAG === tag && [3, 4].includes(config.K as number));
    expect(await column(panel(page, 'Heat map'), '3–4')).toEqual(
      [MARKUP, 'plain', 'third'].map((tag) => formatTime(times(inCell(tag))[0])),
    );
    expect((await panel(page, 'Importance').getByRole('rowheader').allTextContents()).sort()).toEqual(['K', 'TAG']);
  });

  test('shows failures by engine, with the offending line', async () => {
    const failures = panel(await visit(service, `/jobs/${marked.job.id}`), 'Failures');
    await shows(failures.locator('pre'), `${LONG_PATH}:6:10  y[i] = missing; // ${MARKUP}`);
    expect(await failures.locator('mark').textContent()).toBe('missing');
    expect((await failures.getByRole('heading', { level: 3 }).allTextContents()).sort()).toEqual(['typo', 'wrong']);
  });

  test('sorts, scrolls and filters its trials by keyboard, drawing only some rows', async () => {
    const page = await visit(service, `/jobs/${marked.job.id}`);
    const table = panel(page, 'Trials');
    await tabTo(button(page, 'K'));
    await page.keyboard.press('Enter');
    await eventually(async () => expect((await column(table, 'K')).slice(0, 4)).toEqual(['1', '1', '1', '2']));
    await page.keyboard.press('Space');
    await eventually(async () => expect((await column(table, 'K')).slice(0, 4)).toEqual(['20', '20', '20', '19']));
    expect(await table.locator('[aria-sort=descending]').textContent()).toBe('K');
    expect((await column(table, 'K')).length).toBeLessThan(await rowCount(page));
    await page.keyboard.press('End');
    await eventually(async () => expect((await column(table, 'K')).slice(-3)).toEqual(['1', '', '']));
    await tabTo(table.getByLabel('Status'));
    await page.keyboard.type('wrong');
    await eventually(async () => expect(await column(table, 'Engine')).toEqual(['wrong']));
    await page.reload();
    await eventually(async () => expect(await column(table, 'Engine')).toEqual(['wrong']));
    expect(await table.locator('[aria-sort=descending]').textContent()).toBe('K');
  });

  test('starts a new filter at the top, and marks the winner, the default and the ties', async () => {
    const { id, best } = marked.job;
    const page = await visit(service, `/jobs/${id}`);
    const rows = panel(page, 'Trial rows');
    await eventually(async () => expect(await rowCount(page)).toBe(62));
    await rows.evaluate((element) => element.scrollTo(0, 900));
    await panel(page, 'Trials').getByLabel('Status').selectOption('ok');
    await eventually(async () => expect(await rows.evaluate(({ scrollTop }) => scrollTop)).toBe(0));
    const marksOf = async ({ K, TAG }: Record<string, unknown>) => {
      const number = marked.trials.findIndex(({ config }) => config.K === K && config.TAG === TAG) + 1;
      await page.goto(`${service.url}/#/jobs/${id}?trial=${number}`);
      await shows(panel(page, 'The chosen trial'), `K=${K} TAG=${TAG}`);
      return panel(page, 'The chosen trial').locator('.mark').allTextContents();
    };
    expect(await marksOf(best.config)).toContain('winner');
    await eventually(async () => expect(await marksOf({ K: 20, TAG: 'plain' })).toContain('default'));
    expect((await marksOf({ K: 19, TAG: 'third' })).includes('default')).toBe(false);
    for (const { config } of best.ties?.slice(0, 2) ?? []) expect(await marksOf(config)).toContain('tie');
  });

  test("on a phone, a tap opens a trial's error, whose line has the width of the page", async () => {
    const options = { viewport: { width: 390, height: 700 }, hasTouch: true };
    const page = await visit(service, `/jobs/${marked.job.id}?status=compile-error`, options);
    await panel(page, 'Trial rows').getByText('compile-error').tap();
    const failed = marked.trials.find(({ status }) => status === 'compile-error');
    await shows(panel(page, 'The chosen trial'), failed.error.message);
    for (const line of await page.locator('.source code').all())
      expect((await line.boundingBox()).width).toBeGreaterThan(280);
  });

  test("shows, copies and downloads the winner's WGSL, with its grid and its diff", async () => {
    const { id } = sized.job;
    const { body: kernel } = await service.http.get(`/v1/jobs/${id}/kernel?case=1&config=common`).expect(200);
    const page = await visit(service, `/jobs/${id}?case=1`, { permissions: ['clipboard-read', 'clipboard-write'] });
    await button(page, 'WGSL').click();
    const shown = panel(page, "The winner's kernel");
    expect(await shown.locator('code').textContent()).toBe(kernel.source);
    expect(await column(shown, 'Workgroups')).toEqual([kernel.dispatches[0].workgroups.join(' × ')]);
    await shows(shown, "nothing beyond WebGPU's defaults");
    await button(page, 'Copy WGSL').click();
    await button(page, 'Copied').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(kernel.source);
    const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download WGSL').click()]);
    expect(download.suggestedFilename()).toBe('sized-case-1.wgsl');
    expect(await readFile(await download.path(), 'utf8')).toBe(kernel.source);
    await shown.getByLabel('Show').selectOption('changes');
    await eventually(async () => expect((await shown.locator('ins').allTextContents()).join()).toContain('5000'));
  });

  test('shows one case at a time, and keeps the choice through a reload', async () => {
    const page = await visit(service, `/jobs/${sized.job.id}`);
    await shows(panel(page, 'Result'), 'for all cases');
    await button(page, 'Case 1').click();
    await page.reload();
    const times = sized.trials.filter((trial) => trial.case === 1).map(({ timeMs }) => timeMs as number);
    await shows(panel(page, 'Trials'), '3 trials');
    expect(await column(panel(page, 'Trials'), 'Time')).toEqual(times.sort((a, b) => a - b).map(formatTime));
  });

  test('shows one part at a time', async () => {
    const workload = { name: 'rng', generators: ['philox4x32_10', 'xorwow'], types: ['f32'], bytes: 65_536 };
    const { job, trials } = await service.run(JSON.stringify({ workload, search: { maxTrials: 2 } }));
    const page = await visit(service, `/jobs/${job.id}`);
    const { name, best } = job.parts[1];
    await button(page, name).click();
    await shows(panel(page, 'Result'), `Winner of ${name}`);
    await shows(panel(page, 'Result'), formatTime(best?.timeMs));
    await eventually(async () =>
      expect(await rowCount(page)).toBe(trials.filter((trial) => trial.part === name && !trial.case).length),
    );
  });

  test('follows a running job from the queue, and cancels it by keyboard', async () => {
    const { id } = await service.post(slowJob(1000, { name: 'long' }));
    const page = await visit(service, '/');
    await shows(panel(page, 'Devices'), `${service.device.name}`);
    await shows(panel(page, 'Devices'), 'busy');
    await tabTo(panel(page, 'Queue').getByRole('link', { name: 'long' }));
    await page.keyboard.press('Enter');
    const atFirst = await rowCount(page);
    await eventually(async () => expect(await rowCount(page)).toBeGreaterThan(atFirst));
    await tabTo(button(page, 'Cancel job'));
    await page.keyboard.press('Enter');
    await shows(jobStatus(page), 'cancelled');
    const { trials } = await service.finish(id);
    await eventually(async () => expect(await rowCount(page)).toBe(trials.length));
  });

  test('has a best so far of a cancelled job with cases, and says how many cases that serves', async () => {
    const { id } = await service.post(slowJob(1000, { cases: [{ N: 64 }, { N: 128 }] }));
    await service.reach(id, 1);
    await service.cancel(id);
    const page = await visit(service, `/jobs/${id}`);
    await shows(panel(page, 'Result'), 'Best so far for 1 of 2 cases');
    await shows(panel(page, 'The best kernel so far'), '@compute');
  });

  test('says so where there is no such job', async () => {
    const page = await visit(service, '/jobs/absent', { provoked: /404/ });
    await shows(page.getByRole('alert'), 'absent');
  });
});

test('two jobs stand side by side', async () => {
  const page = await visit(service, `/jobs/${marked.job.id}`);
  await page.locator('main').getByRole('link', { name: 'Compare' }).click();
  await page.getByLabel('Job B').selectOption(sized.job.id);
  await page.getByLabel('Case').selectOption('1');
  const table = panel(page, 'Side by side');
  await shows(table, 'N=5000 ');
  expect(await column(table, 'A')).toContainEqual(expect.stringContaining(formatTime(marked.job.best?.timeMs)));
  expect(await column(table, 'B')).toContainEqual(
    expect.stringContaining(formatTime(sized.job.cases?.[1]?.best?.timeMs)),
  );
  await shows(page.locator('main'), 'Their problems differ, so they are not ranked.');
});

test.each(['light', 'dark'] as const)(
  'in %s and on a phone, each page fits, names its controls, and keeps markup as text',
  async (colorScheme) => {
    const page = await visit(service, '/', { colorScheme, viewport: { width: 380, height: 700 } });
    const { id } = marked.job;
    const pages = [
      ['/', MARKUP],
      [`/jobs/${id}`, `missing; // ${MARKUP}`],
      [`/compare?a=${id}&b=${id}`, 'no more than their noise'],
      [`/across?job=${id}`, 'Only one device'],
      ['/new', 'Submit job'],
    ];
    for (const [fragment, text] of pages) {
      await page.goto(`${service.url}/#${fragment}`);
      await shows(page.locator('main'), text);
      expect(await page.locator('main img').count()).toBe(0);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), fragment).toBe(380);
      expect(await page.locator('body').ariaSnapshot()).not.toMatch(
        /- (button|link|combobox|textbox|searchbox|img)(:|$)/m,
      );
    }
    const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
    expect(await scheme()).toBe(colorScheme);
    await page.getByRole('button', { name: /theme/ }).click();
    await page.reload();
    expect(await scheme()).toBe(colorScheme === 'dark' ? 'light' : 'dark');
  },
);

test('the list of jobs filters and pages', async () => {
  const idle = await ownService(NO_WORKERS);
  for (let index = 0; index < 22; index++)
    await idle.post(squares({ name: `job${index}`, labels: index === 1 ? { team: 'a&b' } : [] }));
  await idle.cancel((await idle.post(squares({ name: 'dropped' }))).id);
  const page = await visit(idle, '/');
  const list = panel(page, 'Recent jobs');
  const lists = (names: string[]) =>
    eventually(async () => expect(await list.locator('a[href*="/jobs/"]').allTextContents()).toEqual(names));
  await shows(panel(page, 'Queue'), '0 running, 22 queued');
  await shows(list, 'dropped');
  await button(page, 'Older').click();
  await lists(['job2', 'job1', 'job0']);
  await page.reload();
  await lists(['job2', 'job1', 'job0']);
  await link(page, 'team=a&b').click();
  await lists(['job1']);
  await list.getByLabel('Label').fill('');
  await shows(list, 'dropped');
  await tabTo(list.getByLabel('Name'));
  await page.keyboard.type('job7\n');
  await lists(['job7']);
  expect(await page.evaluate(() => (document.activeElement as HTMLInputElement).value)).toBe('job7');
  await list.getByLabel('Status').selectOption('cancelled');
  await shows(list, 'No job matches.');
});

test('with keys, the page is public and sends the key only as a header', async () => {
  const key = 'a-key-for-the-dashboard';
  const guarded = await ownService({ ...NO_WORKERS, WGTUNE_API_KEYS: key });
  const { id } = (await guarded.send(squares()).auth(key, { type: 'bearer' }).expect(202)).body;
  const { headers } = await guarded.http.get('/').expect(200);
  expect(headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
  await guarded.http.get('/assets/absent.js').expect(401);

  const page = await visit(guarded, `/jobs/${id}`, { provoked: /401/ });
  const urls: string[] = [];
  page.on('request', (request) => urls.push(request.url()));
  const enter = async (text: string): Promise<void> => {
    await tabTo(page.getByLabel('API key'));
    await page.keyboard.type(`${text}\n`);
  };
  await enter('wrong');
  await shows(page.getByRole('alert'), 'refused');
  const stream = page.waitForResponse(/\/events$/);
  await enter(key);
  expect((await stream).status()).toBe(200);
  await page.reload();
  await shows(jobStatus(page), 'queued');
  expect([...urls, page.url()].join()).not.toContain(key);
  await button(page, 'Forget key').click();
  await shows(page.getByRole('heading', { level: 1 }), 'needs a key');

  await link(page, 'New job').click();
  await enter('wrong');
  await shows(page.getByRole('alert'), 'refused');
  expect(await button(page, 'Submit job').count()).toBe(0);
});

test('a live page rides out a 503 and a restart, and ends with each trial once', async () => {
  const restarted = await ownService();
  const { id } = await restarted.post(slowJob(1000));
  const page = await visit(restarted, `/jobs/${id}`, { provoked: /503|net::ERR_/ });
  const outage = page.getByText('The service is not answering');
  await rowCount(page);
  await page.route('**/v1/**', (route) => route.fulfill({ status: 503, json: { detail: 'Busy.' } }));
  await outage.waitFor();
  await page.unrouteAll();
  await outage.waitFor({ state: 'detached' });

  await restarted.command.stop();
  await outage.waitFor();
  const before = await rowCount(page);
  await restarted.start({ PORT: new URL(restarted.url).port });
  await restarted.reach(id, before + 2);
  await restarted.cancel(id);
  const { trials } = await restarted.finish(id);
  await shows(jobStatus(page), 'cancelled');
  await eventually(async () => expect(await rowCount(page)).toBe(trials.length));
  await outage.waitFor({ state: 'detached' });
});
