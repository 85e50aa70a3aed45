import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Kysely, PostgresDialect } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { configKeyOf } from '../../src/plan/shipping/identity.js';
import { resolveSpec } from '../../src/spec/job/job-spec.js';
import { openPool } from '../../src/store/dialects/postgres.js';
import { openSqlite } from '../../src/store/dialects/sqlite.js';
import { migratorOf } from '../../src/store/migrate.js';
import { openStore } from '../../src/store/store.js';
import { newDatabase } from '../support/database.js';
import { RESULT } from '../support/temporary-store.js';

/** Opens a store that held these jobs at migration 006. Each config K has a time, or null where it was wrong. */
async function upgraded(jobs: { name: string; verification: string; timesMs: (number | null)[]; source?: string }[]) {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  const url = await newDatabase();
  // Not `openPostgres`, which would migrate all the way.
  const db = url
    ? new Kysely({ dialect: new PostgresDialect({ pool: openPool(url, { max: 1 }) }) })
    : openSqlite(join(folder, 'wgtune.db'), false);
  await migratorOf(db).migrateTo('006-adapters');
  const add = (table: string, rows: object) => db.insertInto(table).values(rows).execute();
  for (const [index, { name, verification, timesMs, source = 'one source' }] of jobs.entries()) {
    const [job_seq, id, problem] = [index + 1, `job${index}`, { N: 8 }];
    const trials = timesMs.map((timeMs, K) => ({
      engine: 'e',
      config: { K },
      timeMs,
      status: timeMs ? 'ok' : 'wrong-result',
    }));
    const [best] = trials.filter(({ timeMs }) => timeMs).sort((left, right) => left.timeMs - right.timeMs);
    const result = { ...RESULT, verification, best, progress: { failed: timesMs.filter((timeMs) => !timeMs).length } };
    const json = { problem: JSON.stringify(problem), labels: '[]', result: JSON.stringify(result) };
    await add('jobs', {
      id,
      name,
      status: best ? 'succeeded' : 'failed',
      priority: 0,
      attempt: 1,
      spec_hash: '',
      created_at: '',
      ...json,
    });
    const engines = [{ name: 'e', source, dispatches: [{ workgroups: [1] }] }];
    await add('job_specs', {
      job_seq,
      spec: JSON.stringify(resolveSpec({ name, problem, buffers: { y: { type: 'f16' } }, engines })),
    });
    for (const [key, trial] of trials.entries()) {
      const place = {
        job_seq,
        key: String(key),
        part: '',
        case_index: 0,
        job_name: name,
        device_id: 'gpu',
        engine: 'e',
      };
      await add('trials', {
        ...place,
        status: trial.status,
        sort_ms: trial.timeMs ?? 1e300,
        trial: JSON.stringify(trial),
      });
    }
    const winner = JSON.stringify({ ...best, jobId: id, problem });
    if (best)
      await add('winners', {
        job_seq,
        name,
        part: '',
        device_name: 'GPU',
        problem: json.problem,
        search_key: id,
        is_outdone: 0,
        winner,
      });
  }
  await db.destroy();
  const store = await openStore(folder, 'api', url);
  onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true })));
  const standing = async (name: string, types = {}) =>
    (await store.winners.nearest({ name, types }, { N: 8 }, ['GPU'], 1))[0];
  return { store, standing };
}

test('jobs from before an upgrade prove configs wrong, and their winners state their checks and types', async () => {
  const { standing } = await upgraded([
    { name: 'both', verification: 'expected', timesMs: [9, null] },
    { name: 'both', verification: 'none', timesMs: [9, 1] },
    { name: 'unchecked', verification: 'none', timesMs: [9, 1, 5] },
    { name: 'edited', verification: 'none', timesMs: [9, 1], source: 'another source' },
    { name: 'mistyped', verification: 'expected', timesMs: [null], source: 'a third' },
    { name: 'mistyped', verification: 'expected', timesMs: [1], source: 'a third' },
    { name: 'many', verification: 'expected', timesMs: [9] },
    ...Array(7).fill({ name: 'many', verification: 'baseline', timesMs: [9, 1] }),
  ]);
  const checked = { jobId: 'job0', config: { K: 0 }, verification: 'expected', types: { y: 'f16' } };
  expect(await standing('both', { y: 'f16' })).toMatchObject(checked);
  expect(await standing('both', { y: 'f32' })).toBeUndefined();
  expect(await standing('unchecked')).toMatchObject({ config: { K: 2 }, timeMs: 5, verification: 'none' });
  expect(await standing('edited')).toMatchObject({ config: { K: 1 } });
  expect(await standing('mistyped')).toMatchObject({ config: { K: 0 } });
  expect(await standing('many')).toMatchObject({ jobId: 'job6' });
});

test.each([
  ['baseline', 'baseline', 'worker', 1],
  ['expected', 'expected', 'worker', 1],
  ['expected', 'baseline', 'worker', 0],
  ['expected', 'expected', 'guest', 0],
])(
  'after an old proof by %s, and a new win by %s on a %s, look-ups give config %i',
  async (old, verification, who, K) => {
    const { store, standing } = await upgraded([{ name: 'sums', verification: old, timesMs: [9, null] }]);
    const spec = await store.jobs.spec('job0');
    const { id } = await store.jobs.create(spec, RESULT);
    const claim = await store.claims.ofJob(id, { id: 'gpu', name: 'GPU' });
    const choice = { engine: 'e', config: { K: 1 } };
    const identity = { key: configKeyOf(spec, choice) };
    const winner = {
      ...(await standing('sums')),
      ...choice,
      jobId: id,
      deviceName: 'GPU',
      searchKey: id,
      verification,
      identity,
      fallbacks: [],
    };
    await claim.finish(RESULT, { winners: [winner], isTrusted: who === 'worker' });
    expect((await standing('sums')).config).toEqual({ K });
  },
);

test('the stored key of a config is the same in every release', () => {
  const engines = [{ name: 'e', source: '#include "a.wgsl"\nmain', dispatches: [{ workgroups: [1] }] }];
  const spec = resolveSpec({ name: 'keys', engines, files: { 'a.wgsl': 'included', 'b.wgsl': 'unused' } });
  const sha256 = (json) => createHash('sha256').update(json).digest('hex');
  const ofTexts = sha256('["#include \\"a.wgsl\\"\\nmain","included"]');
  expect(configKeyOf(spec, { engine: 'e', config: { K: 2, A: true } })).toBe(sha256(`["${ofTexts}",{"A":true,"K":2}]`));
});
