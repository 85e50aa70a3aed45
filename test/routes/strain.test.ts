import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { connect as connectSocket } from 'node:net';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { Job } from '../../src/spec/results/job.js';
import { up as shortenCases } from '../../src/store/migrations/010-shortened-cases.js';
import { ownApp, sharedApp } from '../support/app.js';
import { connect, IS_FLEET } from '../support/database.js';
import { squares, variants } from '../support/jobs.js';

const app = sharedApp();
const LONG = 'x'.repeat(150_000);
const cases = (count: number) => Array.from({ length: count }, (_, index) => ({ N: 100 + index }));

async function databaseOf({ dataDir, databaseUrl }) {
  const db = await connect(dataDir, databaseUrl);
  onTestFinished(() => db.destroy());
  return db;
}

test('cases do not each repeat a long problem, and the spec keeps it', async () => {
  const { text, body: job } = await app.send(squares({ problem: { N: 1, LONG }, cases: cases(1024) })).expect(202);
  expect(text.length).toBeLessThan(2 * LONG.length);
  expect([job.problem.LONG, job.cases[7]]).toEqual([LONG, { problem: { N: 107 }, shortened: true }]);
  expect((await app.http.get(`/v1/jobs/${job.id}/spec`)).body.cases).toEqual(cases(1024));
});

test('a job that was stored with such cases is shortened, and no other is touched', async () => {
  const [large, small] = [await app.post(squares()), await app.post(squares({ cases: cases(2) }))];
  const db = await databaseOf(app);
  const { verification, progress, engines, warnings } = large;
  const stored = cases(20).map((problem) => ({ problem: { ...problem, LONG } }));
  const result = JSON.stringify({ verification, progress, engines, warnings, cases: stored });
  await db.updateTable('jobs').set({ result }).where('id', '=', large.id).execute();
  await shortenCases(db);
  expect((await app.job(large.id)).cases).toEqual(cases(20).map((problem) => ({ problem, shortened: true })));
  expect(await app.job(small.id)).toEqual(small);
});

test('cases that would each repeat a long config are refused', async () => {
  const engines = [variants(1, { parameters: { K: ['1', LONG] } })];
  const { body } = await app.send(squares({ engines, cases: cases(1024) })).expect(400);
  expect(body.errors).toEqual([{ pointer: '/cases', message: expect.stringContaining('153600000 characters') }]);
});

test('a page of large jobs ends early, and the next goes on from there', async () => {
  const problem = { N: 1, ...Object.fromEntries(['A', 'B', 'C'].map((name) => [name, name.repeat(1e6)])) };
  const ids = [];
  for (let count = 0; count < 4; count++) ids.unshift((await app.post(squares({ name: 'large', problem }))).id);
  expect((await app.http.get('/v1/jobs?name=large')).body.items).toHaveLength(2);
  expect((await app.list('/v1/jobs?name=large', Job)).map(({ id }) => id)).toEqual(ids);
});

test('the jobs that run next can be listed first', async () => {
  const ids = [];
  for (const priority of [0, 5, 0, -1, 5]) ids.push((await app.post(squares({ name: 'waiting', priority }))).id);
  const listed = await app.list('/v1/jobs?name=waiting&status=queued&order=next&limit=2', Job);
  expect(listed.map(({ id }) => ids.indexOf(id))).toEqual([1, 4, 0, 2, 3]);
});

test('a key that was accepted gets its job from a full queue, and a new one does not', async () => {
  const full = await ownApp({ WGTUNE_MAX_QUEUED_JOBS: 1 });
  const post = (key: string, spec = squares()) => full.send(spec).set('Idempotency-Key', key);
  const { body: first } = await post('one').expect(202);
  expect((await post('one').expect(202)).body.id).toBe(first.id);
  await post('one', squares({ name: 'other' })).expect(422);
  await post('two').expect(429);
});

test.each([
  [
    'a key twice',
    Buffer.from('{"name": "a",\n"problem": {"N": 1, "\\u004e": 2}}'),
    '/problem/N',
    /Line 2: The key "N" is given twice/,
  ],
  ['Windows-1252', Buffer.from('{"name": "größe"}', 'latin1'), '', /not UTF-8.*Windows-1252/],
  ['UTF-16', Buffer.from('\uFEFF{"name": "a"}', 'utf16le'), '', /not UTF-8.*UTF-16/],
])('a job with %s is refused with that cause', async (_, body, pointer, message) => {
  const response = await fetch(`${app.url}/v1/jobs`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  expect((await response.json()).errors).toEqual([{ pointer, message: expect.stringMatching(message) }]);
});

test('a text that only looks like a second key is accepted', async () => {
  await app.post(squares({ problem: { N: 1, A: '\\", "N": {', B: 'N' }, labels: { N: 'x' } }));
});

test('a client that reads only after it has sent all its body hears why that was refused', async () => {
  const socket = connectSocket(Number(new URL(app.url).port), '127.0.0.1').pause();
  onTestFinished(() => void socket.destroy());
  const write = (data) =>
    new Promise((resolve, reject) => socket.write(data, (error) => (error ? reject(error) : resolve())));
  await write(
    'POST /v1/jobs HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n',
  );
  for (let count = 0; count < 64; count++) await write(`100000\r\n${' '.repeat(2 ** 20)}\r\n`);
  await write('0\r\n\r\n');
  expect(String((await once(socket.resume(), 'data'))[0])).toMatch(/^HTTP\/1.1 413/);
});

test.runIf(!IS_FLEET)('while another process holds the write lock, only writes wait', async () => {
  const { id } = await app.post(squares());
  const db = await databaseOf(app);
  let isPosted = false;
  let posting: Promise<unknown>;
  await db.transaction().execute(async () => {
    posting = app.post(squares({ name: 'held' })).then(() => {
      isPosted = true;
    });
    for (let count = 0; count < 50; count++) await app.job(id);
    expect(isPosted).toBe(false);
  });
  await posting;
});

test.runIf(!IS_FLEET)('a damaged database makes the service not ready, and is named', async () => {
  const damaged = await ownApp();
  const db = await databaseOf(damaged);
  await damaged.post(squares());
  await sql`pragma wal_checkpoint(truncate)`.execute(db);
  const { rows } = await sql`select rootpage from sqlite_master where name = 'job_specs'`.execute(db);
  const path = join(damaged.dataDir, 'wgtune.db');
  // Another process, since closing a file of SQLite's in this one would drop its locks.
  execFileSync(
    'dd',
    ['if=/dev/urandom', `of=${path}`, 'bs=4096', 'count=1', `seek=${rows[0].rootpage - 1}`, 'conv=notrunc'],
    { stdio: 'ignore' },
  );
  await expect
    .poll(async () => (await damaged.http.get('/readyz').expect(503)).body.detail, { timeout: 30_000 })
    .toContain(`${path} is damaged`);
});

test('a damaged copy of a blob is never used', async () => {
  const bytes = Buffer.from('sixteen bytes...');
  const { id } = await app.store.blobs.put([bytes]);
  const { path } = (await app.store.blobs.find([id])).get(id);
  await writeFile(path, 'sixteen bytes!!!');
  if (!IS_FLEET) await expect(app.store.blobs.find([id])).rejects.toThrow(`blob ${id} is damaged`);
  else {
    // A worker fetches its copy again, unless the database's own is damaged.
    await app.store.blobs.find([id]);
    expect(await readFile(path)).toEqual(bytes);
    await (await databaseOf(app))
      .updateTable('blob_chunks')
      .set({ data: Buffer.alloc(16) })
      .where('blob_id', '=', id)
      .execute();
    await writeFile(path, '');
    await expect(app.store.blobs.find([id])).rejects.toThrow(`blob ${id} is damaged`);
  }
  await app.store.blobs.put([bytes]);
  expect(await readFile((await app.store.blobs.find([id])).get(id).path)).toEqual(bytes);
});

test('a damaged output is not served, and one with no hash in its id is', async () => {
  const { id: jobId } = await app.post(squares());
  const db = await databaseOf(app);
  const { seq } = await db.selectFrom('jobs').select('seq').where('id', '=', jobId).executeTakeFirstOrThrow();
  const keep = (buffer, blob_id) =>
    db.insertInto('job_outputs').values({ job_seq: seq, part: '', case_index: 0, buffer, blob_id }).execute();
  const path = join(app.dataDir, 'output');
  await writeFile(path, 'sixteen bytes...');
  const id = await app.store.blobs.adopt(path);
  await keep('y', id);
  await keep('old', (await app.store.blobs.put([Buffer.from('old')])).id);
  await app.http.get(`/v1/jobs/${jobId}/outputs/y`).expect(200, Buffer.from('sixteen bytes...'));
  const data = Buffer.from('sixteen bytes!!!');
  if (IS_FLEET) await db.updateTable('blob_chunks').set({ data }).where('blob_id', '=', id).execute();
  else await writeFile(join(app.dataDir, 'blobs', id), data);
  expect((await app.http.get(`/v1/jobs/${jobId}/outputs/y`).expect(410)).body.detail).toContain('"y" is damaged');
  await app.http.get(`/v1/jobs/${jobId}/outputs/old`).expect(200, Buffer.from('old'));
});
