import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { moveStore } from '../../src/store/move.js';
import { packagePath } from '../../src/util/package.js';
import { newDatabase } from '../support/database.js';
import { parseEvents } from '../support/events.js';
import { tally } from '../support/replies.js';
import { Service } from '../support/service.js';

/** Each was written by test/released/record.mjs. Release 0.1.0 is commit 68c82a4. */
const RELEASES = ['0.1.0'];

/** This advice is worded at each request, and is no stored data. */
const withAnyAdvice = (_key: string, value) =>
  value?.code === 'no-device' ? { ...value, message: expect.any(String) } : value;

describe.each(RELEASES)('a store that release %s wrote', (release) => {
  const folder = packagePath(`test/released/${release}`);
  const unzipped = (name: string): Buffer => gunzipSync(readFileSync(join(folder, name)));
  const { posted, replies } = JSON.parse(String(unzipped('replies.json.gz')), withAnyAdvice);
  const service = new Service();

  beforeAll(async () => {
    writeFileSync(join(service.dataDir, 'wgtune.db'), unzipped('wgtune.db.gz'));
    cpSync(join(folder, 'blobs'), join(service.dataDir, 'blobs'), { recursive: true });
    service.databaseUrl = await newDatabase();
    if (service.databaseUrl) await moveStore(service.dataDir, service.databaseUrl);
    await service.start({ WGTUNE_WORKERS: '0' });
  });
  afterAll(() => service.remove());

  const numbersIn = (bytes: Buffer): number[] => [...new Float32Array(Uint8Array.from(bytes).buffer)];

  test('gives every reply that the release gave, with fields added at most', async () => {
    for (const [path, recorded] of Object.entries(replies)) {
      const { body, text } = await service.http.get(path).buffer().expect(200);
      if (path.includes('/outputs/')) expect(numbersIn(body), path).toEqual(recorded);
      else if (path.endsWith('/events')) expect(parseEvents(text), path).toMatchObject(parseEvents(recorded));
      else if (path === '/metrics') expect(text.split('\n')).toEqual(expect.arrayContaining(recorded));
      else expect(body, path).toMatchObject(recorded);
    }
  });

  test('still knows each Idempotency-Key', async () => {
    for (const [key, { id, spec }] of Object.entries(posted)) {
      expect((await service.send(spec).set('Idempotency-Key', key).expect(202)).body.id).toBe(id);
    }
  });

  test('has its queued job run on its blob, and its interrupted one go on', async () => {
    await service.command.stop();
    await service.start();
    const queued = await service.finish(posted.queued.id);
    expect([queued.job.status, tally(queued.trials)]).toEqual(['succeeded', { 'variants ok': 2 }]);
    expect(numbersIn((await service.http.get(`/v1/jobs/${queued.job.id}/outputs/y`)).body)).toEqual([1, 4, 9, 16]);

    const { job, trials } = await service.finish(posted.interrupted.id);
    const before = replies[`/v1/jobs/${job.id}/trials`].items;
    expect([job.status, tally(trials)]).toEqual(['succeeded', { 'variants ok': 6 }]);
    expect(trials.slice(0, before.length)).toMatchObject(before);
  });
});
