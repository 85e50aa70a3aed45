import { expect, test } from 'vitest';
import { engine, jobFile, kernel, SQUARE, squares, UNSTATED, variants, X, Y } from '../support/jobs.js';
import { warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

/** Each test has a size of its own, so that it meets no other's trials. */
let size = 200;
const fresh = (changes = {}) =>
  squares({ name: `reuse-${++size}`, problem: { N: size }, engines: [variants(3)], ...changes });

test.each([
  ['expect, under auto timing', { timing: {} }],
  ['a baseline', { buffers: UNSTATED }],
  ['a reference', { buffers: UNSTATED, verify: { reference: kernel() } }],
  ['a budget', { engines: [variants(500)], search: { maxTrials: 12 } }],
  ['cases and a budget', { cases: [{ N: 31 }, { N: 33 }], engines: [variants(500)], search: { maxTrials: 8 } }],
  ['a time limit', { engines: [variants(5000)], search: { maxSeconds: 0.5 } }],
  [
    'descent over cases',
    { cases: [{ N: 35 }, { N: 37 }], engines: [variants(200)], search: { strategy: 'descent', maxTrials: 12 } },
  ],
  ['failures', jobFile('faults')],
])('posting a job with %s again measures nothing', async (_, changes) => {
  const spec = fresh(changes);
  const first = await service.run(spec);
  const { job, trials } = await service.run(spec);
  expect(first.job.progress.reused).toBe(0);
  expect(job).toMatchObject({ best: first.job.best, compiles: 0, progress: { reused: first.trials.length } });
  expect(job.timers).toEqual({});
  expect(trials.map(({ reusedFrom }) => reusedFrom)).toEqual(first.trials.map(() => first.job.id));
  expect((await service.run({ ...spec, reuse: false })).job.progress.reused).toBe(0);
});

test.each([
  ['expect', {}],
  ['a baseline', { buffers: UNSTATED }],
])('widening under %s measures only the new configs, and the leaders meet afresh', async (_, changes) => {
  const spec = fresh({ ...changes, timing: {} });
  const parameters = { K: [0, 1, 2, 3, 4] };
  // The default is far the slowest, so there are finals, and it takes part in them.
  const delay = 'var h = i; for (var j = 0u; j < 60000u * u32(K == 1); j++) { h = h * h + j; }';
  const withDefault = { ...kernel(`${delay} if (h == 1u) { y[i] = 0; } ${SQUARE}`), default: { K: 1 } };
  const first = await service.run({ ...spec, engines: [variants(3, withDefault)] });
  const { job, trials } = await service.run({ ...spec, engines: [variants(0, { parameters, ...withDefault })] });
  expect(
    trials
      .filter(({ reusedFrom }) => !reusedFrom)
      .map(({ config }) => config.K)
      .sort(),
  ).toEqual([0, 4]);
  expect(job.progress).toMatchObject({ done: 5, reused: 3 });
  const [before, after] = [first.trials, trials].map((each) => each.find(({ config }) => config.K === 1));
  expect(after).toMatchObject({ finalist: true, reusedFrom: first.job.id });
  expect(after?.samplesMs).not.toEqual(before?.samplesMs);
});

test('a baseline stays the baseline when values are added before it', async () => {
  const spec = fresh({ buffers: UNSTATED });
  await service.run(spec);
  const { job } = await service.run({ ...spec, engines: [variants(0, { parameters: { K: [0, 1, 2, 3] } })] });
  expect(job.progress).toMatchObject({ done: 4, reused: 3 });
});

test.each([
  ['source', { engines: [variants(3, kernel(`_ = K + 1; ${SQUARE}`))] }],
  ['constant', { problem: { N: 77 } }],
  ['dispatch', { engines: [variants(3, { dispatches: [{ workgroups: [9] }] })] }],
  ['input', { buffers: { x: { ...X, fill: { expression: '-1 - i % 9' } }, y: Y } }],
  ['expect', { buffers: { x: X, y: { ...Y, expect: { constant: 1 } } } }],
  ['tolerance', { verify: { rtol: 0.5 } }],
  ['timing', { timing: { strategy: 'fixed-average', iterations: 2 } }],
])('a changed %s reuses nothing', async (_, changes) => {
  const spec = fresh();
  await service.run(spec);
  expect((await service.run({ ...spec, ...changes })).job.progress).toMatchObject({ done: 3, reused: 0 });
});

test('a changed reference or baseline reuses nothing', async () => {
  const spec = fresh({ buffers: UNSTATED, verify: { reference: kernel() } });
  await service.run(spec);
  const wrong = await service.run({ ...spec, verify: { reference: kernel('y[i] = x[i];') } });
  expect(wrong.job.progress).toMatchObject({ failed: 3, reused: 0 });
  await service.run({ ...spec, verify: undefined });
  const engines = [engine('first', 'y[i] = x[i];', { default: {} }), variants(3)];
  expect((await service.run({ ...spec, verify: undefined, engines })).job.progress).toMatchObject({
    failed: 3,
    reused: 0,
  });
});

test('a weak check is still warned of when all is reused', async () => {
  const spec = fresh({ buffers: { x: X, y: { ...Y, fill: Y.expect } } });
  await service.run(spec);
  const { job } = await service.run(spec);
  expect([job.progress.reused, warningCodes(job)]).toEqual([3, expect.arrayContaining(['vacuous-check'])]);
});

test.each(['auto', 'random', 'descent'])('%s starts from the winner of the nearest problem', async (strategy) => {
  const name = `warm-${strategy}`;
  const only = (N, K) => squares({ name, problem: { N }, engines: [variants(0, { parameters: { K: [K] } })] });
  await service.run(only(64, 111));
  await service.run(only(4096, 777));
  const firstTried = async (warmStart) => {
    const search = { strategy, maxTrials: 1, warmStart };
    return (await service.run(squares({ name, problem: { N: 3000 }, engines: [variants(5000)], search }))).job.best
      ?.config.K;
  };
  expect(await firstTried(true)).toBe(777);
  expect(await firstTried(false)).not.toBe(777);
});

test('descent states its position, and runs under its preset', async () => {
  const { job, trials } = await service.run(
    fresh({ timing: undefined, search: { strategy: 'descent', atLeastRestarts: 2 } }),
  );
  expect(job.progress.position).toContain('of 2 to 2 runs');
  expect(Math.max(...trials.map(({ samplesMs }) => samplesMs.length))).toBeLessThanOrEqual(5);
});
