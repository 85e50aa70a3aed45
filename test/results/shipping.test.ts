import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pick } from '../../src/client/picker.js';
import { DEFAULT_LIMITS } from '../../src/spec/job/target-spec.js';
import { Recommendation } from '../../src/spec/results/lookups.js';
import { WinnerTable } from '../../src/spec/results/winner-table.js';
import { openStore } from '../../src/store/store.js';
import { Command } from '../support/command.js';
import { engine, jobFile, SQUARE, squares, X, Y } from '../support/jobs.js';
import { problemOf, warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
const timing = { strategy: 'fixed-average', iterations: 5, statistic: 'min' } as const;
const path = (name: string, query = {}) => `/v1/best?${new URLSearchParams({ name, ...query })}`;
const best = (name: string, query = {}) => service.get(path(name, query), Recommendation);
const table = (name: string) => service.get(`/v1/winners?name=${name}`, WinnerTable);
const run = async (spec, changes = {}) => (await service.run({ ...spec, timing, ...changes })).job;

/** The look-ups of one problem, which must agree. */
async function given(name: string, problem = {}) {
  const query = { problem: JSON.stringify(problem) };
  const replies = await Promise.all(
    [query, { ...query, device: 'all' }].map((each) => service.http.get(path(name, each))),
  );
  const { status, body } = await service.http.get('/v1/winners').query({ name });
  const [own, forAll] = replies.map((reply) => reply.body.config);
  expect([forAll, status === 200 ? pick(body, { problem })?.config : undefined]).toEqual([own, own]);
  return own;
}

/** One config, K=1, which is right where x is under 10. `mark` makes a source of its own. */
const brittle = (mark: string, changes = {}) =>
  squares({
    name: mark,
    engines: [engine('brittle', `y[i] = x[i] * min(x[i], 9) * K; // ${mark}`, { parameters: { K: [1] } })],
    ...changes,
  });
const LARGE = { x: { ...X, fill: { constant: 10 } }, y: { ...Y, expect: { constant: 100 } } };
const UNCHECKED = { x: X, y: { type: 'f32', length: 'N' } };

test('the picker gives the best config that a device can run', async () => {
  const job = await run(jobFile('beyond-default-limits'));
  const requires = { limits: { maxComputeWorkgroupStorageSize: 32_768 }, features: [] };
  expect(job.best).toMatchObject({ config: { TILE: 8192 }, requires });
  expect(job.warnings.map(({ code }) => code)).toContain('beyond-default-limits');
  expect(await best(job.name)).toMatchObject({ requires, verification: 'expected', types: { y: 'u32' } });

  const out = join(service.dataDir, 'winners.json');
  expect(await new Command(['winners', job.name, '--out', out], service.storeEnv).ended).toBe(0);
  const winners = JSON.parse(readFileSync(out, 'utf8'));
  expect(winners).toEqual(await table(job.name));
  // An earlier picker refuses any other version, and takes the first row that its rules allow.
  expect(winners).toMatchObject({ version: 1, winners: [{ config: { TILE: 8192 }, requires }] });
  const info = { description: service.device.name };
  for (const problem of [{ N: 4096 }, { N: 128 }]) {
    expect(pick(winners, { problem, info, limits: DEFAULT_LIMITS })).toMatchObject({
      config: { TILE: 1024 },
      requires: { limits: {} },
    });
    expect(pick(winners, { problem, limits: { ...DEFAULT_LIMITS, ...requires.limits } })?.config.TILE).toBe(8192);
  }
});

test('a checked winner comes before a later unchecked one, and what was proved wrong never comes', async () => {
  const checked = await run(jobFile('best-unchecked-1'));
  expect((await run(jobFile('best-unchecked-2'))).best.config.STEPS).toBe(2);
  expect(await best(checked.name)).toMatchObject({ jobId: checked.id, verification: 'expected' });
  expect(await given(checked.name)).toMatchObject({ STEPS: 2000 });
  // The proof holds under any name, and at its own problem where another is the nearest.
  await run(jobFile('best-unchecked-2'), { name: 'renamed', problem: { N: 64 } });
  expect(await best('renamed')).toMatchObject({ config: { STEPS: 2 }, verification: 'none' });
  problemOf(await service.http.get(path('renamed', { problem: '{"N":2048}' })), 404);
  expect(pick(await table('renamed'), { problem: { N: 2048 } })).toBeUndefined();
  expect((await best('renamed', { problem: '{"N":64}', device: 'all' })).config.STEPS).toBe(2);

  await run(jobFile('best-unchecked-2'), { name: 'renamed' });
  expect(await given('renamed', { N: 2048 })).toMatchObject({ STEPS: 2000 });

  const right = await run(squares({ name: 'preferred' }));
  await run(squares({ name: 'preferred', buffers: UNCHECKED }));
  expect([(await best('preferred')).jobId, pick(await table('preferred')).jobId]).toEqual([right.id, right.id]);
});

test('a later proof unseats a winner, outlasts its trial, and goes with its job', async () => {
  await run(squares({ name: 'later', engines: [engine('old', SQUARE, { parameters: { K: [7] } })] }));
  await run(brittle('later'));
  expect(await given('later')).toEqual({ K: 1 });
  const proof = await run(brittle('later', { name: 'another', buffers: LARGE }));
  expect(await given('later')).toEqual({ K: 7 });
  const store = await openStore(service.dataDir, 'api', service.databaseUrl);
  for await (const _count of store.clearOldTrials(0));
  await store.close();
  expect(await service.trials(proof.id)).toEqual([]);
  expect(await given('later')).toEqual({ K: 7 });
  await service.http.delete(`/v1/jobs/${proof.id}`).expect(204);
  expect(await given('later')).toEqual({ K: 1 });
});

test('a pass on easier data does not undo a proof, unless no config passed that check', async () => {
  const { engines } = brittle('easier');
  const hard = await run(brittle('easier', { name: 'hard', buffers: LARGE, engines: [...engines, engine('right')] }));
  const withheld = { code: 'winner-withheld', message: expect.stringContaining(`DELETE /v1/jobs/${hard.id}`) };
  expect((await run(brittle('easier'))).warnings).toContainEqual(withheld);
  expect(await given('easier')).toBeUndefined();

  await run(brittle('mistyped', { buffers: { x: X, y: { ...Y, expect: { constant: 5 } } } }));
  await run(brittle('mistyped', { buffers: UNCHECKED }));
  expect(await given('mistyped')).toBeUndefined();
  expect(warningCodes(await run(brittle('mistyped')))).not.toContain('winner-withheld');
  expect(await given('mistyped')).toEqual({ K: 1 });
});

test('a config that was wrong with too small a grid is given once that is put right', async () => {
  const withGrid = (count: string) =>
    squares({
      name: 'grid',
      engines: [engine('grid', `${SQUARE} // grid`, { parameters: { K: [1] }, dispatches: [{ workgroups: [count] }] })],
    });
  const short = withGrid('1');
  await run({ ...short, name: 'short', engines: [...short.engines, engine('right')] });
  await run(withGrid('2'));
  expect(await given('grid')).toEqual({ K: 1 });
});

test.each([
  ['tables', 'f32({{T[0]}})', { tables: { T: [1] } }, { tables: { T: [2] } }],
  ['floats', 'f32(K / 2 * 2)', { floats: ['K'] }, { floats: [] }],
])('a proof does not hold against the WGSL that other %s give', async (name, factor, right, wrong) => {
  const scaled = engine(name, `y[i] = x[i] * x[i] * ${factor};`, { parameters: { K: [1] } });
  await run(squares({ name, engines: [scaled], ...right }));
  const proof = await run(squares({ name: `wrong ${name}`, engines: [scaled], ...wrong }));
  expect([proof.status, await given(name)]).toEqual(['failed', { K: 1 }]);
});

test('a look-up says so where no job has its name', async () => {
  expect(problemOf(await service.http.get(path('no such name')), 404).detail).toContain('No job with the name');
});

test("the caller sees and chooses the buffers' types", async () => {
  const [single, half] = [await run(jobFile('best-dtype-1')), await run(jobFile('best-dtype-2'))];
  const { name } = single;
  expect(await best(name)).toMatchObject({ jobId: half.id, types: { y: 'f16' } });
  const f32 = { jobId: single.id, config: { TILE: 4096 }, types: { y: 'f32' } };
  expect(await best(name, { types: '{"y":"f32"}' })).toMatchObject(f32);
  expect(await best(name, { types: '{"y":"f32"}', device: 'all' })).toMatchObject(f32);
  const winners = await table(name);
  expect(pick(winners, { types: { y: 'f32' }, features: new Set(['shader-f16']) })).toMatchObject(f32);
  expect(pick(winners, { features: [] })).toBeUndefined();
  expect(problemOf(await service.http.get(path(name, { types: '{"y":"u32"}' })), 404).detail).toContain('types');
  expect(problemOf(await service.http.get(path(name, { types: 'f32' })), 400).detail).toContain('{"y":"f32"}');

  const command = new Command(['best', name, '--type', 'y=f32'], service.storeEnv);
  await command.ended;
  expect(command.stdout).toMatch(/TILE=4096.*types +y=f32.*verification +expected.*requires +shader-f16/s);
});
