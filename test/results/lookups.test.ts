import { expect, test } from 'vitest';
import { createClient } from '../../src/client/index.js';
import { pick } from '../../src/client/picker.js';
import { FailureGroup, Recommendation } from '../../src/spec/results/lookups.js';
import { engine, SQUARE, squares, variants } from '../support/jobs.js';
import { problemOf } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

const path = (name, problem, device = '') =>
  `/v1/best?${new URLSearchParams({ name, problem: JSON.stringify(problem), ...(device && { device }) })}`;
const best = (...question) => service.get(path(...question), Recommendation);
const tuneTile = async (name, N, K) => {
  const engines = [variants(0, { parameters: { K: [K] }, restrictions: ['N % K == 0'] })];
  return (await service.run(squares({ name, problem: { N }, engines }))).job;
};

test('gives the exact winner, else the nearest whose config is allowed, else 404', async () => {
  const [small, large] = [await tuneTile('tiles', 64, 4), await tuneTile('tiles', 1024, 128)];
  const exact = { match: 'exact', engine: 'variants', config: { K: 4 }, problem: { N: 64 }, jobId: small.id };
  expect(await best('tiles', { N: 64 })).toMatchObject({ ...exact, timeMs: small.best?.timeMs });
  // 384 is nearer to 64 by difference, and to 1024 by ratio.
  expect(await best('tiles', { N: 384 })).toMatchObject({ match: 'nearest', problem: { N: 1024 }, jobId: large.id });
  expect(await best('tiles', { N: 1000 }, service.device.id)).toMatchObject({ match: 'nearest', config: { K: 4 } });
  expect(await best('tiles', { N: 64 }, 'all')).toMatchObject({ ...exact, meanShare: 1, worstShare: 1 });
  for (const question of [
    ['tiles', { N: 1001 }],
    ['tiles', { M: 64 }],
    ['other', { N: 64 }],
    ['tiles', { N: 64 }, 'no such GPU'],
  ]) {
    problemOf(await service.http.get(path(...question)), 404);
  }
  for (const problem of ['{N:1}', '[1]', '{"N":{}}']) {
    expect(problemOf(await service.http.get('/v1/best').query({ name: 'tiles', problem }), 400).detail).toContain(
      'problem',
    );
  }
});

test('the latest job of a problem counts, until it is removed', async () => {
  const [earlier, later] = [await tuneTile('latest', 64, 4), await tuneTile('latest', 64, 8)];
  expect((await best('latest', { N: 64 })).jobId).toBe(later.id);
  await service.http.delete(`/v1/jobs/${later.id}`).expect(204);
  expect((await best('latest', { N: 64 })).jobId).toBe(earlier.id);
});

test("each of a job's cases can be looked up", async () => {
  await service.run(squares({ name: 'cased', cases: [{ N: 64 }, { N: 128 }] }));
  expect(await best('cased', { N: 128 })).toMatchObject({ match: 'exact', case: 1 });
});

test('failures are grouped by cause, with the values that they share', async () => {
  const body = `if (SKIP && i == AT) { return; } ${SQUARE}`;
  const parameters = { SKIP: [false, true], AT: [3, 5, 7], GROUPS: [2, 70_000] };
  const engines = [engine('mixed', body, { parameters, dispatches: [{ workgroups: ['GROUPS'] }] })];
  const { job } = await service.run(squares({ name: 'grouped', engines }));
  const groups = await service.list('/v1/failures?name=grouped&group=cause&limit=1', FailureGroup);
  expect(groups.map(({ status, count, shared }) => ({ status, count, shared }))).toEqual([
    { status: 'unsupported', count: 6, shared: { GROUPS: 70_000 } },
    { status: 'wrong-result', count: 3, shared: { SKIP: true, GROUPS: 2 } },
  ]);
  expect(groups[1]).toMatchObject({ values: { AT: [3, 5, 7] }, example: { jobId: job.id } });
  expect(await service.list(`/v1/jobs/${job.id}/failures?group=cause&status=unsupported`, FailureGroup)).toHaveLength(
    1,
  );
});

test('a short search does not displace a faster winner that it did not try', async () => {
  const slow = `var h = i; for (var j = 0u; j < W; j++) { h = h * h + j; } if (h == 1u) { y[i] = 0; } ${SQUARE}`;
  const spec = squares({
    name: 'standing',
    timing: { strategy: 'fixed-average', iterations: 15, statistic: 'min' },
    engines: [engine('looped', slow, { parameters: { W: [60_000, 1] }, default: { W: 60_000 } })],
  });
  await service.run(spec);
  await service.run({ ...spec, search: { maxTrials: 1 } });
  expect((await best('standing', { N: 100 })).config).toEqual({ W: 1 });
});

test('a config that failed at the problem asked is not offered, and one with tables is found at its own', async () => {
  const engines = [engine('picky', `if (N == LIKED) { ${SQUARE} }`, { derived: { LIKED: 'liked[0]' } })];
  await service.run(squares({ name: 'picky', cases: [{ N: 64 }, { N: 128 }], tables: { liked: [64] }, engines }));
  expect(await best('picky', { N: 64 })).toMatchObject({ match: 'exact' });
  await service.run(
    squares({
      name: 'fussy',
      cases: [{ N: 64 }, { N: 128 }],
      engines: [engine('fussy', `if (N == 64) { ${SQUARE} }`)],
    }),
  );
  problemOf(await service.http.get(path('fussy', { N: 128 })), 404);
  expect(await best('fussy', { N: 256 })).toMatchObject({ match: 'nearest' });
});

test("a question about a workload takes the workload's defaults", async () => {
  const tune = (fields) =>
    service.run({
      workload: { name: 'gemm', m: 4, n: 4, k: 4, ...fields },
      only: ['skinny'],
      search: { maxTrials: 1 },
    });
  const { job } = await tune({});
  await tune({ transA: true });
  expect(await best('gemm', { m: 4, n: 4, k: 4 })).toMatchObject({ match: 'exact', jobId: job.id });
});

test("a real job's winner is found by what a browser knows of the adapter", async () => {
  const even = engine('even', SQUARE, { restrictions: ['N % 2 == 0'] });
  const { job } = await service.run(squares({ name: 'even', engines: [even], device: service.device.id }));
  const table = await createClient({ baseUrl: service.url }).winners({ name: 'even' });
  const { vendor, architecture, limits } = service.device;
  const on = (N: number) => pick(table, { problem: { N }, info: { vendor, architecture }, limits });
  expect(on(200)).toMatchObject({ match: 'nearest', deviceMatch: 'architecture', jobId: job.id });
  expect(on(201)).toBeUndefined();
});

test('a config that failed in a case is not offered for it, where the cases are shortened', async () => {
  const engines = [engine('small-only', `const_assert N < 100; ${SQUARE}`)];
  const problem = { N: 1, LONG: 'x'.repeat(600_000) };
  const { job } = await service.run(squares({ name: 'long', problem, cases: [{ N: 64 }, { N: 128 }], engines }));
  expect(job.cases?.map(({ shortened, best }) => [shortened, !!best])).toEqual([
    [true, true],
    [true, false],
  ]);
  expect(await best('long', { N: 80 })).toMatchObject({ match: 'nearest', case: 0 });
  problemOf(await service.http.get(path('long', { N: 128 })), 404);
  const table = await createClient({ baseUrl: service.url }).winners({ name: 'long' });
  const picked = (N) => pick(table, { problem: { N }, limits: service.device.limits })?.case;
  expect([picked(80), picked(128)]).toEqual([0, undefined]);
});

test('a winner with a hazard says so, and displaces no safe one', async () => {
  const tune = (name, K) => {
    const body = `var spare: array<u32, 2>; spare[i % K] = 1u; ${SQUARE}`;
    return service.run(squares({ name, engines: [engine('e', body, { parameters: { K: [K] } })], verify: {} }));
  };
  await tune('unsafe', 3);
  expect((await best('unsafe', { N: 100 })).hazard).toBe('out-of-bounds');
  const table = await createClient({ baseUrl: service.url }).winners({ name: 'unsafe' });
  expect(pick(table, { problem: { N: 100 } })?.hazard).toBe('out-of-bounds');
  await tune('safe', 2);
  await tune('safe', 3);
  const safe = await best('safe', { N: 100 });
  expect([safe.config, safe.hazard]).toEqual([{ K: 2 }, undefined]);
});
