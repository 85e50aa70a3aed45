import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { slowToCheck } from '../../bench/support/slow-job.mjs';
import { Job } from '../../src/spec/results/job.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { Command } from '../support/command.js';
import { slowJob, squares } from '../support/jobs.js';
import { ownService } from '../support/service.js';

const UPLOAD = `
import http.client, sys
connection = http.client.HTTPConnection(sys.argv[1])
connection.request('POST', '/v1/blobs', (bytes(2 ** 20) for _ in range(64)), {'Content-Type': 'application/octet-stream'})
print(connection.getresponse().status)`;

test("Python's chunked upload past the limit gets 413", async () => {
  const { url } = await ownService({ WGTUNE_WORKERS: '0', WGTUNE_MAX_BLOB_BYTES: '1000' });
  expect(execFileSync('python3', ['-c', UPLOAD, new URL(url).host], { encoding: 'utf8', timeout: 60_000 })).toBe(
    '413\n',
  );
});

test("one key's slow jobs hold up no other key's, and those of a caller who has left are dropped", async () => {
  const keys = ['one', 'two'].map((name) => name.repeat(11));
  const service = await ownService({
    WGTUNE_WORKERS: '0',
    WGTUNE_API_KEYS: keys.join(),
    WGTUNE_MAX_VALIDATION_SECONDS: '3600',
  });
  const call = (key: string, path: string, init = {}) =>
    fetch(service.url + path, {
      ...init,
      headers: { authorization: `Bearer ${key}`, 'content-type': 'application/json' },
    });
  const post = (key: string, spec: object, signal?: AbortSignal) =>
    call(key, '/v1/jobs', { method: 'POST', body: JSON.stringify(spec), signal });
  const leaving = new AbortController();
  let answered = 0;
  const slow = Array.from({ length: 20 }, () =>
    post(keys[0], slowToCheck(), leaving.signal).then(
      () => answered++,
      () => {},
    ),
  );
  expect((await post(keys[1], squares())).status).toBe(202);
  expect(answered).toBeLessThan(10);
  leaving.abort();
  await Promise.all(slow);
  // This one waits behind whatever is left of that key's work.
  expect((await post(keys[0], squares())).status).toBe(202);
  expect((await (await call(keys[0], '/v1/jobs')).json()).items.length).toBeLessThanOrEqual(4 + answered);
});

test('serve names a file that is no database', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'wgtune.db'), 'These are notes. '.repeat(1000));
  const command = new Command(['serve'], { WGTUNE_DATA_DIR: folder, PORT: '0' });
  expect(await command.ended).toBe(2);
  expect(command.stderr).toMatch(/^wgtune: \S+wgtune\.db is damaged: .*backup.*\n$/);
});

test('a cancelled job with cases keeps its best so far, and its kernel', async () => {
  const service = await ownService();
  const { id } = await service.post(
    slowJob(3, { cases: Array.from({ length: 500 }, (_, index) => ({ N: 100 + index })) }),
  );
  await service.reach(id, 7);
  await service.cancel(id);
  const { best, cases } = await service.get(`/v1/jobs/${id}`, Job);
  expect([cases[0].common?.timeMs > 0, cases.at(-1).best]).toEqual([true, undefined]);
  expect((await service.get(`/v1/jobs/${id}/kernel`, Kernel)).config).toEqual(best.config);
});
