// What the pages say where they know too little, and of jobs with chosen times.
import { describe, expect, test } from 'vitest';
import { ownApp, sharedApp } from '../support/app.js';
import { button, column, panel, rowCount, sharedBrowser, shows } from '../support/browser.js';
import { eventually } from '../support/command.js';
import { squares, variants } from '../support/jobs.js';
import { prefixProxy } from '../support/prefix-proxy.js';
import { storeScriptedJob } from '../support/scripted-results.js';

const app = sharedApp();
const visit = sharedBrowser();
const stored = (job) => storeScriptedJob(app.store, job);
const MANY = [Array.from({ length: 80 }, (_, index) => (index % 4 === 3 ? null : 1 + index))];

describe('Compare', () => {
  const verdictOn = async (a, b) =>
    panel(await visit(app, `/compare?a=${await stored(a)}&b=${await stored(b)}`), 'Verdict');

  test('judges all cases, in whatever order the jobs have them', async () => {
    const verdict = await verdictOn(
      { cases: [{ N: 64 }, { N: 4096 }], timesMs: [[1], [599]] },
      { cases: [{ N: 4096 }, { N: 64 }], timesMs: [[5.5], [4.5]] },
    );
    await shows(
      verdict,
      'Over all 2 cases, B is 60.00× as fast as A, by mean time. A is faster in 1 of them, and B in 1.',
    );
    expect(await column(panel(verdict.page(), 'Case by case'), 'B')).toEqual([
      '4.50 ms ± 45.0 µs',
      '5.50 ms ± 55.0 µs',
    ]);
  });

  test('does not rank parts whose own problems differ', async () => {
    const sized = (N) => ({
      engines: undefined,
      parts: [{ name: 'p', problem: { N }, engines: [variants(1)] }],
      timesMs: [[N]],
    });
    const verdict = await verdictOn(sized(64), sized(4096));
    await shows(verdict, 'Their problems differ, so they are not ranked.');
    await shows(panel(verdict.page(), 'Side by side'), 'N=4096');
  });
});

test('while trials load, a page draws no conclusion from those that it has', async () => {
  const id = await stored({ timesMs: MANY });
  const page = await visit(app, '/');
  const held = [];
  await page.route('**/trials?*', (route) => void held.push(route));
  for (const [fragment, text] of [
    [`/compare?a=${id}&b=${id}`, 'Best time against trials'],
    [`/jobs/${id}`, 'Too slow.'],
  ]) {
    await page.goto(`${app.url}/#${fragment}`);
    await shows(page.locator('main'), text);
    await shows(page.locator('main'), 'Loading');
    expect(await page.locator('main').textContent()).not.toMatch(/No trial|Importance/);
  }
  await Promise.all(held.map((route) => route.continue()));
  await shows(panel(page, 'Importance'), '60 ok trials');
});

test('after retention, a page says what is gone and works nothing out from the rest', async () => {
  const own = await ownApp();
  const id = await storeScriptedJob(own.store, { timesMs: MANY });
  await eventually(async () => {
    for await (const _ of own.store.clearOldTrials(0));
    expect((await own.job(id)).trialsClearedAt).toBeDefined();
  });
  const page = await visit(own, `/jobs/${id}`);
  await shows(panel(page, 'Failures'), 'The job had 20 failed trials.');
  await shows(panel(page, 'Trials'), '32 trials kept');
  expect(await page.locator('main').textContent()).not.toMatch(/No trial|Importance|Heat map|against trials/);
  await page.goto(`${own.url}/#/compare?a=${id}&b=${id}`);
  await shows(panel(page, 'Best time against trials'), 'cannot be drawn');
});

test('a drifted trial shows its slowdown, and long values keep where they differ', async () => {
  const TYPE = `${'a_long_name_'.repeat(5)}f16`;
  const page = await visit(
    app,
    `/jobs/${await stored({ timesMs: [[1]], trialFields: { slowdown: 1.3, config: { TYPE } } })}`,
    { provoked: /[45]\d\d/ },
  );
  await eventually(async () => expect(await rowCount(page)).toBe(1));
  expect(await column(panel(page, 'Trials'), 'Slowdown')).toEqual(['1.30×']);
  await shows(panel(page, "Leaders' samples"), TYPE);
});

test('the queue begins with the jobs that run next, and the list outlives any reply', async () => {
  const own = await ownApp();
  for (let index = 0; index < 53; index++)
    await own.post(squares({ name: `job${index}`, priority: index === 9 ? 1 : 0 }));
  const page = await visit(own, '/', { provoked: /40[03]/ });
  await shows(panel(page, 'Queue'), '50+ queued');
  expect((await column(panel(page, 'Queue'), 'Job')).slice(0, 3)).toEqual(['job9', 'job0', 'job1']);

  const replies = [
    { contentType: 'text/html', body: '<p>Sign in' },
    { json: {} },
    { status: 403, json: { detail: 'Not now.' } },
  ];
  await page.route('**/v1/jobs?limit=20', (route) =>
    replies.length > 0 ? route.fulfill(replies.shift()) : route.continue(),
  );
  await shows(panel(page, 'Recent jobs').getByRole('alert'), 'Not now.');
  await own.post(squares({ name: 'later' }));
  await shows(panel(page, 'Recent jobs'), 'later');
  expect(await page.getByRole('alert').count()).toBe(0);
});

test('no device is called online while the service is frozen', async () => {
  await stored({ timesMs: [[1]] });
  const page = await visit(app, '/');
  await shows(panel(page, 'Devices'), 'online');
  const held = [];
  await page.route('**/v1/**', (route) => void held.push(route));
  await page.getByText('The service is not answering').waitFor();
  await eventually(async () =>
    expect(new Set(await column(panel(page, 'Devices'), 'Status'))).toEqual(new Set(['unknown'])),
  );
});

test("the matrix has each device's winner beside the best single config, and what that costs", async () => {
  const job = { name: 'shared' };
  await stored({ ...job, deviceName: 'laptop', timesMs: [[9, 9, 9, 0.1]] });
  const id = await stored({ ...job, deviceName: 'desktop', timesMs: [[1, 1.1, 4, null]] });
  await stored({ ...job, deviceName: 'laptop', timesMs: [[30, 12, 10, 40]] });
  await stored({ ...job, deviceName: 'phone', timesMs: [[undefined, 105, undefined, 100]] });
  await stored({ ...job, deviceName: 'phone', timesMs: [[200, undefined, undefined, undefined]], defaultOnly: true });
  await stored({ ...job, deviceName: 'tablet', problem: { N: 7 }, timesMs: [[1, 1, 1, 1]] });
  const page = await visit(app, `/jobs/${id}`);
  await page.locator('main').getByRole('link', { name: 'Across devices' }).click();
  await shows(panel(page, 'The best single config'), 'K=2');
  expect(await column(panel(page, 'What it costs each device'), 'Cost')).toEqual(['+10.0 %', '+20.0 %', '+5.0 %']);
  const matrix = panel(page, 'Configs by devices');
  expect((await column(matrix, 'Config')).map((text) => /K=(\d)/.exec(text)[1])).toEqual(['1', '3', '4', '2']);
  expect(await column(matrix, 'phone')).toEqual(['200 ms+100 %', 'not tried', '100 mswinner', '105 ms+5.0 %']);
  expect(await column(matrix, 'desktop')).toContain('timeout');
});

test('the matrix gives a software adapter no say, and leaves out a job with other includes', async () => {
  const job = { name: 'mixed', files: { 'work.wgsl': 'const TRIPS = 1;' } };
  const id = await stored({ ...job, deviceName: 'desktop', timesMs: [[1, 1.1]] });
  await stored({ ...job, deviceName: 'emulator', software: true, timesMs: [[900, 1]] });
  await stored({ ...job, deviceName: 'laptop', files: { 'work.wgsl': 'const TRIPS = 9;' }, timesMs: [[900, 1]] });
  const page = await visit(app, `/jobs/${id}`);
  await page.locator('main').getByRole('link', { name: 'Across devices' }).click();
  await shows(panel(page, 'The best single config'), 'K=1');
  expect(await column(panel(page, 'What it costs each device'), 'Cost')).toHaveLength(2);
});

test('behind a path prefix, an invitation has a link under it and a QR code, and can be withdrawn', async () => {
  const proxy = await prefixProxy(app);
  const page = await visit(proxy, '/');
  await page.getByLabel('What to call the new device').fill('<b>phone');
  await button(page, 'Add a device').click();
  const invitations = page.getByRole('list', { name: 'Invitations' });
  await invitations.getByRole('img', { name: /QR code/ }).waitFor();
  const url = await invitations.getByRole('link').textContent();
  expect(url.startsWith(`${proxy.url}/join/#`), url).toBe(true);
  expect((await app.http.get('/v1/invitations')).body.items).toMatchObject([{ name: '<b>phone', autoStart: false }]);
  await page.reload();
  await shows(invitations, '<b>phone');
  await button(page, 'Withdraw').click();
  await invitations.getByRole('listitem').waitFor({ state: 'detached' });
  expect((await app.http.get('/v1/invitations')).body.items).toEqual([]);
});

test('behind a path prefix, /docs offers every choice and posts its example job', async () => {
  const own = await ownApp();
  const proxy = await prefixProxy(own);
  const page = await visit(proxy, '/');
  // The page's library works for seconds on the job's schema, and far longer on a busy machine.
  page.setDefaultTimeout(100_000);
  await page.getByRole('link', { name: 'API' }).click();
  const tryOut = async (id: string) => {
    const operation = page.locator(`#operations-jobs-${id}`);
    await operation.locator('.opblock-summary-control').click();
    await button(operation, 'Try it out').click();
    return operation;
  };
  const statuses = await (await tryOut('listJobs')).locator('[data-param-name=status] option').allTextContents();
  expect(statuses).toEqual(['--', 'queued', 'running', 'succeeded', 'failed', 'cancelled']);
  const posting = await tryOut('createJob');
  const [reply] = await Promise.all([page.waitForResponse(`${proxy.url}/v1/jobs`), button(posting, 'Execute').click()]);
  expect(reply.status()).toBe(202);
});

test.each(['C', 'en-US@posix'])('a job is shown where the language of the browser is %s', async (language) => {
  const page = await visit(app, `/jobs/${await stored({ timesMs: MANY })}`);
  await page.addInitScript(
    (value) => Object.defineProperty(Navigator.prototype, 'language', { get: () => value }),
    language,
  );
  await page.reload();
  await eventually(async () => expect(await rowCount(page)).toBe(80));
});
