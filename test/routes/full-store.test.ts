import { sql } from 'kysely';
import supertest from 'supertest';
import { expect, onTestFinished, test } from 'vitest';
import { buildApp } from '../../src/http/app.js';
import { Signals } from '../../src/queue/signals.js';
import { JobStore } from '../../src/store/jobs/jobs.js';
import { WebhookHosts } from '../../src/webhooks/hosts.js';
import { IS_FLEET } from '../support/database.js';
import { squares } from '../support/jobs.js';
import { problemOf } from '../support/replies.js';
import { temporaryStore } from '../support/temporary-store.js';

test.runIf(!IS_FLEET)('a full store gives 503, and serves again once there is room', async () => {
  const { store, db } = await temporaryStore();
  const access = { apiKeys: [], isOpenToNetwork: false, requestsPerMinute: 100 };
  const app = await buildApp({
    store: { ...store, jobs: new JobStore(db, store.blobs) },
    signals: new Signals(),
    access,
    maxQueuedJobs: 9,
    webhookHosts: new WebhookHosts(),
  });
  onTestFinished(() => app.close());
  const post = () =>
    supertest(app.server)
      .post('/v1/jobs')
      .send(squares({ problem: { N: 100, LONG: 'x'.repeat(100_000) } }));

  // SQLite reports a file that may not grow just as it does a full disk.
  await sql`pragma max_page_count = 1`.execute(db);
  const refused = await post();
  problemOf(refused, 503);
  expect(refused.headers['retry-after']).toBe('5');
  await sql`pragma max_page_count = 100000`.execute(db);
  await post().expect(202);
});

test.runIf(!IS_FLEET)('a transaction that SQLite undoes for lack of room reports the lack of room', async () => {
  const { db } = await temporaryStore();
  await sql`create table filler (bytes blob)`.execute(db);
  await sql`pragma max_page_count = 1`.execute(db);
  const filling = db.transaction().execute((trx) => sql`insert into filler values (${'x'.repeat(1e6)})`.execute(trx));
  await expect(filling).rejects.toMatchObject({ code: 'SQLITE_FULL' });
});
