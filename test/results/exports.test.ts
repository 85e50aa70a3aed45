import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { beforeAll, expect, test } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { openStore } from '../../src/store/store.js';
import { packagePath } from '../../src/util/package.js';
import { engine, SQUARE, squares, variants } from '../support/jobs.js';
import { requirePrograms } from '../support/programs.js';
import { problemOf } from '../support/replies.js';
import { type Finished, sharedService } from '../support/service.js';
import { queueJob, RESULT } from '../support/temporary-store.js';

const service = sharedService();
const isT4 = new Ajv2020({ strict: false }).compile(
  JSON.parse(readFileSync(packagePath('test/schemas/t4-results-schema.json'), 'utf8')),
);

/** Read by another CSV library than the one that wrote it. */
async function csv(id: string, query = ''): Promise<Record<string, string>[]> {
  const { text } = await service.http
    .get(`/v1/jobs/${id}/trials?format=csv${query}`)
    .expect(200)
    .expect('content-type', /^text\/csv/);
  requirePrograms('python3');
  const reader = `import csv, io, json, sys
print(json.dumps(list(csv.DictReader(io.TextIOWrapper(sys.stdin.buffer, "utf-8", newline=""), strict=True))))`;
  return JSON.parse(execFileSync('python3', ['-c', reader], { input: text, encoding: 'utf8' }));
}

async function t4(id: string, query = '') {
  const { body } = await service.http.get(`/v1/jobs/${id}/trials?format=t4${query}`).expect(200);
  expect(isT4(body), JSON.stringify(isT4.errors)).toBe(true);
  return body;
}

let mixed: Finished;
beforeAll(async () => {
  const engines = [variants(2), engine('wrong', 'y[i] = 0;'), engine('broken', 'y[i] = ;')];
  const parts = ['first', 'second'].map((name) => ({ name, engines }));
  mixed = await service.run(squares({ engines: undefined, parts, cases: [{ N: 64 }, { N: 100 }] }));
});

test('CSV has a row for each trial, with its part, case and problem', async () => {
  expect(await csv(mixed.job.id)).toMatchObject(
    mixed.trials.map((trial) => ({
      engine: trial.engine,
      part: trial.part,
      status: trial.status,
      'problem.N': ['64', '100'][trial.case as number],
      K: String(trial.config.K ?? ''),
      timeMs: String(trial.timeMs ?? ''),
      error: trial.error?.message ?? '',
    })),
  );
});

test('in CSV, text stays text, numbers stay numbers, and no parameter hides a fixed column', async () => {
  const risky = ['=1+1', '+1', '-1', '@SUM(A1)', ' =1', '\t1', '007', '1/2', '1e5', 'TRUE', "'quoted"];
  const plain = ['vec4<f32>', '16x16', 'a,"b"\nc', 'größe'];
  const parameters = { TEXT: [...risky, ...plain], status: [-1.5], TRUE: [false] };
  const { job } = await service.run(squares({ engines: [engine('=cmd()', SQUARE, { parameters })] }));
  const rows = await csv(job.id);
  expect(rows.map(({ TEXT }) => TEXT).sort()).toEqual([...risky.map((text) => `'${text}`), ...plain].sort());
  expect(rows[0]).toMatchObject({ engine: "'=cmd()", status: 'ok', 'config.status': '-1.5', "'TRUE": 'false' });
});

test("CSV has a column for each name in the variants' configs", async () => {
  const { source, ...rest } = engine('generated');
  const { job } = await service.run(squares({ engines: [{ ...rest, variants: [{ config: { TILE: 4 }, source }] }] }));
  expect(await csv(job.id)).toMatchObject([{ TILE: '4' }]);
});

test('T4 is valid, tells all trials apart, and names each kind of failure', async () => {
  const { results, metadata } = await t4(mixed.job.id);
  expect(metadata.timeunit).toBe('milliseconds');
  expect(new Set(results.map(({ configuration }) => JSON.stringify(configuration))).size).toBe(16);
  const invalidity = { variants: 'correct', wrong: 'correctness', broken: 'compile' };
  expect(results).toMatchObject(
    mixed.trials.map((trial) => ({
      configuration: trial.config,
      invalidity: invalidity[trial.engine],
      correctness: Number(trial.engine === 'variants'),
      times: { runtimes: trial.samplesMs },
      measurements: trial.status === 'ok' ? [{ name: 'time', value: trial.timeMs }] : [],
    })),
  );
});

test('filters apply, and a file of no trials is still a file', async () => {
  expect(await csv(mixed.job.id, '&part=second&case=1&status=ok')).toHaveLength(2);
  expect(await csv(mixed.job.id, '&engine=none')).toEqual([]);
  expect((await t4(mixed.job.id, '&engine=none')).results).toEqual([]);
});

test('a fault is answered as a problem', async () => {
  problemOf(await service.http.get('/v1/jobs/none/trials?format=csv'), 404);
  problemOf(await service.http.get(`/v1/jobs/${mixed.job.id}/trials?format=t4&cursor=x`), 400);
  expect(problemOf(await service.http.get(`/v1/jobs/${mixed.job.id}/trials?format=cvs`), 400).detail).toContain('csv');
});

test('many pages make one file, in the order asked for', async () => {
  const count = 1203;
  const store = await openStore(service.dataDir, 'worker', service.databaseUrl);
  const id = await queueJob(store, { device: 'elsewhere', engines: [variants(count)] });
  const claim = await store.claims.next({ id: 'elsewhere', name: 'elsewhere', software: false });
  const rows = Array.from({ length: count }, (_, K) => ({
    key: String(K),
    trial: { engine: 'variants', config: { K }, status: 'ok', timeMs: count - K, samplesMs: [], compileMs: 0 },
  }));
  await claim.record(rows, RESULT);
  await claim.finish(RESULT);
  await store.close();
  const configs = rows.map(({ trial }) => trial.config);
  expect((await t4(id)).results.map(({ configuration }) => configuration)).toEqual(configs);
  expect((await csv(id, '&sort=time')).map(({ K }) => ({ K: Number(K) }))).toEqual(configs.toReversed());
  const top = await createClient({ baseUrl: service.url }).exportTrials(id, { format: 't4', sort: 'time', limit: 3 });
  expect((await new Response(top).json()).results).toHaveLength(3);
});
