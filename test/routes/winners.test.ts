import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pick } from '../../src/client/picker.js';
import { completeProblem } from '../../src/plan/job/admit.js';
import { resolveSpec } from '../../src/spec/job/job-spec.js';
import { WinnerTable } from '../../src/spec/results/winner-table.js';
import { openStore } from '../../src/store/store.js';
import { sharedApp } from '../support/app.js';
import { problemOf } from '../support/replies.js';
import { RESULT } from '../support/temporary-store.js';

const app = sharedApp();

const device = (name, vendor, architecture, storage, software = false) => {
  const limits = { maxComputeWorkgroupsPerDimension: 200, maxComputeWorkgroupStorageSize: storage };
  return { id: name, name, vendor, architecture, software, limits, driver: '', timer: 'timestamp', features: [] };
};
const DEVICES = [
  device('Alpha 1', 'acme', 'first', 64),
  device('Beta 2', 'acme', 'second', 16),
  device('Gamma', 'other', 'first', 64),
  device('Emulator', 'soft', 'software', 64, true),
];
const [ALPHA, BETA, GAMMA, EMULATOR] = DEVICES;

/** Stores a job with one winner, as its worker would. With `failsAt`, the winner failed in a second case. */
async function storeWinners(name, jobs) {
  const store = await openStore(app.dataDir, 'worker', app.databaseUrl);
  for (const { on, problem, WG = 1, rules = { workgroups: [1] }, failsAt, ...rest } of jobs) {
    await store.devices.hold(on);
    const { id: jobId } = await store.jobs.create(resolveSpec({ name, engines: [], device: on.id }), RESULT);
    const claim = await store.claims.next(on);
    const found = { engine: 'e', config: { WG } };
    const result = { ...RESULT, cases: failsAt && [{ problem }, { problem: failsAt }] };
    if (failsAt) await claim.record([{ key: 'k', trial: { ...found, case: 1, status: 'timeout' } }], result);
    const where = { jobId, deviceId: on.id, deviceName: on.name, problem, case: failsAt && 0 };
    const winner = { ...found, ...where, timeMs: 1, rules: { e: rules }, searchKey: jobId, ...rest };
    await claim.finish(result, { winners: [winner] });
  }
  await store.close();
  return app.get(`/v1/winners?name=${name}`, WinnerTable);
}

async function expectAgreement(table, problem, on) {
  const query = { name: table.name, problem: JSON.stringify(problem), device: on.name };
  const { status, body } = await app.http.get('/v1/best').query(query);
  const choice = pick(table, { problem, info: { description: on.name }, limits: on.limits });
  expect(status).toBe(choice?.deviceMatch === 'model' ? 200 : 404);
  if (status === 200) expect(choice).toEqual({ ...body, deviceMatch: 'model' });
  return body.match ?? 'none';
}

test('the picker agrees with /v1/best', async () => {
  const N = fc.constantFrom(0.5, 8, 12, 16, 32, 100, 1024);
  const fields = { N, M: fc.constantFrom(1, 4, 16), mode: fc.constantFrom('a', 'b', true) };
  const problem = fc.record(fields, { requiredKeys: ['N'], noNullPrototype: true });
  const restriction = fc.constantFrom('N % WG == 0', '4 <= TILE <= N', 'TILE <= limits.maxComputeWorkgroupStorageSize');
  const job = fc.record({
    on: fc.constantFrom(...DEVICES),
    problem,
    WG: fc.constantFrom(2, 4, 16),
    isOutdone: fc.nat(5).map((roll) => roll === 0),
    failsAt: fc.option(N, { nil: undefined, freq: 2 }),
    rules: fc.record({
      derived: fc.constant({ TILE: '2 * WG' }),
      restrictions: fc.array(fc.oneof({ weight: 9, arbitrary: restriction }, fc.constant('N > 0 || sizes[0]')), {
        maxLength: 2,
      }),
      workgroups: fc.constantFrom(['N / WG'], ['ceil(N / WG)', 1]),
      ownGrids: fc.constantFrom(undefined, [{ config: { WG: 4 }, workgroups: ['N / 16'] }]),
    }),
  });
  const question = fc.tuple(
    fc.record(fields, { requiredKeys: [], noNullPrototype: true }),
    fc.constantFrom(...DEVICES),
  );
  const outcomes = new Set<string>();
  let run = 0;
  const agrees = async (jobs, questions): Promise<void> => {
    const stored = jobs.map((each) => {
      const isOther = each.failsAt && each.failsAt !== each.problem.N;
      return { ...each, failsAt: isOther ? { ...each.problem, N: each.failsAt } : undefined };
    });
    const table = await storeWinners(`agree${run++}`, [{ on: GAMMA, problem: { other: 1 } }, ...stored]);
    const ofJobs = stored.flatMap(({ on, problem, failsAt = {} }) => [problem, failsAt].map((each) => [each, on]));
    for (const [asked, on] of [...questions, ...ofJobs]) outcomes.add(await expectAgreement(table, asked, on));
  };
  const many = <T>(item: fc.Arbitrary<T>, minLength: number) => fc.array(item, { minLength });
  await fc.assert(fc.asyncProperty(many(job, 15), many(question, 30), agrees), { numRuns: 10, endOnFailure: true });
  expect([...outcomes].sort()).toEqual(['exact', 'nearest', 'none']);
});

test("the picker fills in a workload's defaults as /v1/best does", async () => {
  const flags = { transA: fc.boolean(), transB: fc.boolean(), transC: fc.boolean(), columnMajor: fc.boolean() };
  const sizes = { m: fc.constantFrom(8, 64), n: fc.constantFrom(16, 128), k: fc.constant(32) };
  const shapes = fc.sample(fc.record({ ...sizes, ...flags }, { requiredKeys: ['m', 'n', 'k'] }), 40);
  const jobs = shapes.slice(0, 20).map((shape) => ({ on: ALPHA, problem: completeProblem('gemm', shape) }));
  const table = await storeWinners('gemm', jobs);
  for (const shape of shapes.slice(0, 20)) expect(await expectAgreement(table, shape, ALPHA)).toBe('exact');
  for (const shape of [...shapes.slice(20), { m: 8 }]) await expectAgreement(table, shape, ALPHA);
});

test('an unknown device gets the most alike one, and is told so', async () => {
  const table = await storeWinners(
    'alike',
    [ALPHA, BETA, GAMMA, EMULATOR].map((on) => ({ on, problem: { N: 8 } })),
  );
  const chosen = (info, accept?) => {
    const choice = pick(table, { info, accept });
    return [choice?.deviceMatch, choice?.device];
  };
  expect(chosen({ vendor: 'acme', architecture: 'second', device: 'alpha-1' })).toEqual(['model', 'Alpha 1']);
  expect(chosen({ vendor: 'acme', architecture: 'first', device: '' })).toEqual(['architecture', 'Alpha 1']);
  expect(chosen({ vendor: 'acme', architecture: 'third' })).toEqual(['vendor', 'Beta 2']);
  expect(chosen({ vendor: '', architecture: '' })).toEqual(['none', 'Gamma']);
  expect(chosen({}, (winner) => winner.device === 'Emulator')).toEqual(['none', 'Emulator']);
  expect((await app.get('/v1/winners?name=alike&device=beta', WinnerTable)).winners).toHaveLength(1);
});

test("a guest's model is known by what its browser calls the GPU", async () => {
  const guest = { ...device('laptop (Chrome, Delta 4, 3fa81c07)', 'acme', 'first', 64), adapterName: 'Delta 4' };
  const table = await storeWinners(
    'guest',
    [guest, ALPHA].map((on) => ({ on, problem: { N: 8 } })),
  );
  const info = { vendor: 'acme', architecture: 'first', description: 'Delta 4' };
  expect(pick(table, { info })).toMatchObject({ deviceMatch: 'model', device: guest.name });
});

test('on another device even an exact winner must keep the restrictions, and an unknown limit is not guessed', async () => {
  const rules = { restrictions: ['!(WG > limits.maxComputeWorkgroupStorageSize)'], workgroups: [1] };
  const table = await storeWinners('limited', [{ on: ALPHA, problem: { N: 8 }, WG: 32, rules }]);
  const problem = { N: 8 };
  expect(pick(table, { problem, limits: Object.create(GAMMA.limits) })).toMatchObject({ match: 'exact' });
  expect(pick(table, { problem, limits: BETA.limits })).toBeUndefined();
  expect(pick(table, { problem })).toBeUndefined();
});

test('a part is named where there are several, and a wrong table or name is refused', async () => {
  const table = await storeWinners(
    'parts',
    ['up', 'down'].map((part) => ({ on: ALPHA, problem: {}, part })),
  );
  expect(pick(table, { part: 'up' })).toMatchObject({ part: 'up' });
  expect(() => pick(table)).toThrow('down, up');
  expect(() => pick({ ...table, version: 2 })).toThrow('version 2');
  expect(() => pick({ items: [] })).toThrow('no table');
  expect(() => pick(table, { part: 'up', problem: { N: Number.NaN } })).toThrow('finite');
  expect(problemOf(await app.http.get('/v1/winners?name=never'), 404).detail).toContain('Tune it first');
});

test('a table that takes several reads is whole and in order, and one past the limit is refused', async () => {
  const LONG = 'x'.repeat(2 ** 20);
  const long = (from, count) =>
    Array.from({ length: count }, (_, N) => ({ on: ALPHA, problem: { N: from + N, LONG } }));
  const { winners } = await storeWinners('long', [...long(1, 20), ...long(1, 2)]);
  expect(winners.map(({ problem }) => problem.N)).toEqual([2, 1, ...Array.from({ length: 18 }, (_, N) => 20 - N)]);
  const best = await app.http.get('/v1/best').query({ name: 'long', problem: '{"N":19}' }).expect(200);
  expect(best.body.problem.N).toBe(19);
  await expect(storeWinners('long', long(21, 44))).rejects.toThrow(/422/);
  expect(problemOf(await app.http.get('/v1/winners?name=long'), 422).detail).toContain('over 67108864 characters');
});
