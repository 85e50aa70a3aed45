import { expect, onTestFinished, test } from 'vitest';
import { Command, eventually } from '../support/command.js';
import { slowJob, squares } from '../support/jobs.js';
import { startPostgres } from '../support/postgres.mjs';
import { problemOf } from '../support/replies.js';
import { ownService, Service } from '../support/service.js';

async function ownDatabase() {
  const server = await startPostgres();
  onTestFinished(() => server.remove());
  return { server, url: await server.createDatabase() };
}

test('an absent database gives 503, and a running job goes on with its trials once it is back', async () => {
  const { server, url } = await ownDatabase();
  const service = await ownService({ WGTUNE_DATABASE_URL: url });
  const { id } = await service.post(slowJob(7));
  const before = await service.reach(id, 1);
  await server.stop('immediate');
  for (const ask of [
    () => service.send(squares()),
    ...[`/v1/jobs/${id}`, '/readyz'].map((path) => () => service.http.get(path)),
  ]) {
    const refused = await ask();
    expect([problemOf(refused, 503).detail, refused.headers['retry-after']]).toEqual([
      expect.stringContaining('database'),
      '5',
    ]);
  }
  await service.http.get('/healthz').expect(200);
  await service.command.says(/the job goes on once it is back/);
  await server.start();
  const { job, trials } = await service.finish(id);
  expect([job.status, trials.length, trials.slice(0, before.length)]).toEqual(['succeeded', 7, before]);
  expect(service.command.stderr).not.toMatch(/A worker ended|secretKey/);
  expect(service.command.stderr).not.toContain(new URL(url).password);
});

test('a service that starts before its database waits for it', async () => {
  const { server, url } = await ownDatabase();
  await server.stop();
  const service = new Service({ WGTUNE_DATABASE_URL: url });
  onTestFinished(() => service.remove());
  const starting = service.start();
  await eventually(() => expect(service.command.stderr).toContain('The store is unavailable; waiting for it'));
  problemOf(await service.send(squares()), 503);
  await server.start();
  expect((await (await starting).run(squares())).job.status).toBe('succeeded');
});

test.each(['serve', 'worker'])(
  '%s ends with the cause where the database refuses it, and shows no password',
  async (name) => {
    const { url } = await ownDatabase();
    const service = new Service();
    onTestFinished(() => service.remove());
    const wrong = Object.assign(new URL(url), { password: 'mistyped' }).href;
    const command = new Command([name], { WGTUNE_DATA_DIR: service.dataDir, WGTUNE_DATABASE_URL: wrong });
    expect(await command.ended).toBe(2);
    expect(command.stderr).toContain('password authentication failed');
    expect(command.stderr).not.toContain('mistyped');
  },
);

test('a Unix socket that is gone is an outage too', async () => {
  const service = new Service({ WGTUNE_WORKERS: '0' });
  onTestFinished(() => service.remove());
  await service.start({ WGTUNE_DATABASE_URL: `postgres:///wgtune?host=${service.dataDir}` });
  problemOf(await service.send(squares()), 503);
});
