import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { moveStore } from '../../src/store/move.js';
import { Command } from '../support/command.js';
import { connect, newDatabase } from '../support/database.js';
import { earlierStore } from '../support/earlier-store.js';
import { follow, outline } from '../support/events.js';
import { engine, slowJob, squares, variants } from '../support/jobs.js';
import { ownService } from '../support/service.js';
import { temporaryStore } from '../support/temporary-store.js';

test('a moved store answers as before, finishes its jobs and takes new ones', async () => {
  const embedded = await ownService({ WGTUNE_DATABASE_URL: '' });
  const url = await newDatabase();
  const move = async (from = embedded.dataDir) => {
    const command = new Command(['move-store', '--from', from, '--to', url], { WGTUNE_DATA_DIR: 'unused' });
    return { code: await command.ended, said: command.stdout + command.stderr };
  };
  const spec = squares({ engines: [variants(3), engine('wrong', 'y[i] = x[i];')], keepOutputs: true, labels: ['a'] });
  const { job } = await embedded.run(spec);
  const paths = [
    ...['', '/spec', '/kernel', '/trials', '/trials?sort=time&limit=2', '/outputs/y'].map(
      (leaf) => `jobs/${job.id}${leaf}`,
    ),
    ...['jobs?label=a', 'failures', 'best?name=squares'],
  ];
  const repliesOf = async (service: typeof embedded) => [
    await (await follow(service.url, job.id)).ended,
    ...(await Promise.all(paths.map(async (path) => (await service.http.get(`/v1/${path}`).expect(200)).body))),
  ];
  const before = await repliesOf(embedded);
  expect(await move()).toEqual({ code: 2, said: expect.stringContaining('A worker holds') });
  const nowhere = join(embedded.dataDir, 'nowhere');
  expect(await move(nowhere)).toEqual({ code: 2, said: expect.stringContaining('There is no store') });
  expect(existsSync(nowhere)).toBe(false);

  const unfinished = await embedded.post(slowJob(10, { name: 'slow' }));
  const begun = await embedded.reach(unfinished.id, 1);
  await embedded.command.stop();
  // As a power cut would leave it.
  const source = await connect(embedded.dataDir, undefined);
  await source.updateTable('jobs').set({ status: 'running' }).where('id', '=', unfinished.id).execute();
  await source.deleteFrom('job_events').where('status', '=', 'queued').where('id', '>', 1).execute();
  await source.destroy();
  expect(await move()).toEqual({ code: 0, said: expect.stringMatching(/ 2 {2}jobs\n +1 {2}of those, running/) });
  expect(await move()).toEqual({ code: 2, said: expect.stringContaining('has jobs already') });

  const fleet = await ownService({ WGTUNE_DATABASE_URL: url });
  expect(await repliesOf(fleet)).toEqual(before);
  const { trials } = await fleet.finish(unfinished.id);
  expect(trials).toHaveLength(10);
  expect(trials.slice(0, begun.length)).toEqual(begun);
  const statuses = outline(await (await follow(fleet.url, unfinished.id)).ended).filter((type) => type !== 'trial');
  expect(statuses).toEqual(['queued', 'running', 'queued', 'running', 'succeeded']);
  expect((await fleet.run(spec)).job).toMatchObject({ status: 'succeeded', best: job.best });
});

test('a move that fails midway leaves nothing, and can be run again', async () => {
  const { folder } = await earlierStore();
  const { db, url } = await temporaryStore();
  await sql`alter table winners add constraint refuses check (false)`.execute(db);
  await expect(moveStore(folder, url)).rejects.toThrow('refuses');
  for (const table of ['jobs', 'trials', 'blobs']) expect(await db.selectFrom(table).selectAll().execute()).toEqual([]);
  await sql`alter table winners drop constraint refuses`.execute(db);
  expect(await moveStore(folder, url)).toMatchObject({ jobs: 1, trials: 3, winners: 1, blobs: 3 });
});
