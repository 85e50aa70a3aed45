import { expect, test } from 'vitest';
import { blobIdsOf } from '../../src/plan/buffers/buffers.js';
import { recordUses } from '../../src/store/blobs/blob-uses.js';
import { range } from '../../src/util/collections.js';
import { queueJob, temporaryStore } from '../support/temporary-store.js';

test('a job may name more blobs than one statement has parameters', async () => {
  const { store, db } = await temporaryStore();
  await queueJob(store);
  const { seq } = await db.selectFrom('jobs').select('seq').executeTakeFirstOrThrow();
  const buffer = (name: string) => ({ fill: { blob: `in ${name}` }, expect: { blob: `out ${name}` } });
  const parts = range(64).map((part) => ({
    buffers: Object.fromEntries(range(256).map((index) => [`b${index}`, buffer(`${part} ${index}`)])),
  }));
  const holdsAll = { hold: async (_db: unknown, ids: string[]) => ids };
  await db
    .transaction()
    .execute((transaction) =>
      recordUses(transaction, holdsAll, seq, { blobIds: blobIdsOf({ buffers: {}, parts }), blobsPointer: '/parts' }),
    );
  expect(await db.selectFrom('job_blobs').select('blob_id').execute()).toHaveLength(64 * 256 * 2);
});
