import { expect, test } from 'vitest';
import { Kernel } from '../../src/spec/results/kernel.js';
import { Trial } from '../../src/spec/results/trial.js';
import { engine, SQUARE, squares, variants, X, Y } from '../support/jobs.js';
import { problemOf, warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
const SIZES = [{ N: 64 }, { N: 100 }, { N: 640 }];

/** Takes time in proportion to `cost`, with differences far above a software adapter's noise. */
function costing(cost, changes) {
  const delay = `var h = i; for (var j = 0u; j < 600u * COST; j++) { h = h * h + j; } if (h == 1u) { y[i] = 0; }`;
  return engine('costing', `${delay} ${SQUARE}`, { derived: { COST: cost }, ...changes });
}
const CAREFULLY = { strategy: 'fixed-average', iterations: 15, statistic: 'min' } as const;
/** With fewer, a run is shorter than the wait for a core on a busy machine. */
const MANY_ITEMS = { N: 640 };

test('a config that is wrong at one size is not chosen for all', async () => {
  const tail = engine('tail', SQUARE, {
    parameters: { FLOOR: [true, false] },
    dispatches: [{ workgroups: ['FLOOR ? floor(N / 64) : ceil(N / 64)'] }],
  });
  const { job, trials } = await service.run(squares({ cases: SIZES, engines: [tail], keepOutputs: true }));
  expect(trials.filter(({ status }) => status !== 'ok')).toMatchObject([{ case: 1, config: { FLOOR: true } }]);
  expect(job).toMatchObject({
    status: 'succeeded',
    best: { config: { FLOOR: false } },
    progress: { space: 6, casesDone: 3 },
  });
  expect(job.cases?.map(({ problem }) => problem)).toEqual(SIZES);
  expect(job.engines).toMatchObject([{ rank: 1, failed: 1 }]);
  expect(await service.list(`/v1/jobs/${job.id}/trials?case=2`, Trial)).toHaveLength(2);
  expect((await service.get(`/v1/jobs/${job.id}/kernel?case=2`, Kernel)).source).toContain('const N = 640;');
  expect((await service.get(`/v1/jobs/${job.id}/kernel`, Kernel)).config).toEqual({ FLOOR: false });
  expect((await service.http.get(`/v1/jobs/${job.id}/outputs/y?case=1`)).body).toHaveLength(400);
  expect((await service.http.get(`/v1/jobs/${job.id}/outputs/y?case=9`)).body.detail).toContain('has no case 9');
  expect((await service.http.get(`/v1/jobs/${job.id}/outputs/y`)).body).toHaveLength(256);
  problemOf(await service.http.get(`/v1/jobs/${job.id}/kernel?case=3`), 404);
});

test('the config for all has the best mean speed over the default, and a case that it slows is warned of', async () => {
  // Relative to K = 0, K = 1 has the speeds 30 and 1/8, and K = 2 has 3 and 3.
  const cost = 'K == 0 ? 30 : K == 2 ? 10 : CASE == 0 ? 1 : 240';
  const engines = [costing(cost, { parameters: { K: [0, 1, 2] }, default: { K: 0 } })];
  const { job } = await service.run(
    squares({ problem: MANY_ITEMS, cases: [{ CASE: 0 }, { CASE: 1 }], engines, timing: CAREFULLY }),
  );
  expect(job.cases?.map(({ best }) => best?.config)).toEqual([{ K: 1 }, { K: 2 }]);
  const [first, second] = job.cases?.map(({ common }) => common?.share) ?? [];
  expect(job.best).toMatchObject({ config: { K: 1 }, speedup: (first + second) / 2, worstShare: second });
  expect(job.warnings.find(({ code }) => code === 'case-regression')?.message).toContain('in case 1.');
});

test('under a budget, each case keeps to it, and the config for all has passed them all', async () => {
  const search = { strategy: 'random', maxTrials: 8 } as const;
  const engines = [variants(200, { restrictions: ['K % 7 != N % 7'] })];
  const { job, trials } = await service.run(squares({ cases: SIZES, engines, search, reuse: false }));
  for (const index of SIZES.keys()) {
    const own = trials.filter((trial) => trial.case === index);
    expect(own.length).toBeLessThanOrEqual(8);
    expect(own).toContainEqual(expect.objectContaining({ status: 'ok', config: job.best?.config }));
  }
  expect(job.best?.speedup).toBeUndefined();
});

test('a pipeline is compiled once where the sizes do not reach the shader', async () => {
  const { source, ...rest } = variants(3);
  const engines = [{ ...rest, source: source.map((line) => line.replace('>= N', '>= arrayLength(&y)')) }];
  const { job } = await service.run(squares({ cases: SIZES, engines, reuse: false }));
  expect(job).toMatchObject({ compiles: 3, progress: { done: 9, failed: 0 } });
});

test('a case that the device cannot hold is reported, and the rest go on', async () => {
  const { job } = await service.run(squares({ cases: [{ N: 2 ** 33 }, { N: 100 }], timing: {} }));
  expect(job.cases).toMatchObject([{ error: { code: 'no-ok-trial' } }, { best: { engine: 'plain' } }]);
  expect(job).toMatchObject({ status: 'succeeded', best: { engine: 'plain' } });
  expect(warningCodes(job)).toContain('case-failed');
});

test('where no config is right in every case, none is chosen for all', async () => {
  const engines = [engine('picky', `if (K == N) { ${SQUARE} }`, { parameters: { K: [64, 100] } })];
  const { job } = await service.run(squares({ cases: SIZES.slice(0, 2), engines }));
  expect([job.status, job.best]).toEqual(['succeeded', undefined]);
  expect(warningCodes(job)).toContain('no-common-config');
  problemOf(await service.http.get(`/v1/jobs/${job.id}/kernel`), 409);
});

test.each([
  [{ cases: [{ N: 64 }, { n: 100 }] }, '/cases/1/n', 'Did you mean "N"?'],
  [{ cases: [{ N: 64 }, { N: 0.5 }], buffers: { x: X, y: Y } }, '/buffers/x/length', 'With /cases/1'],
  [{ search: { atLeastSeconds: 1 } }, '/search/atLeastSeconds', '"descent"'],
  [{ search: { strategy: 'descent', restarts: { minRuns: 3, maxRuns: 2 } } }, '/search/restarts/maxRuns', 'Raise'],
])('%j is refused', async (changes, pointer, advice) => {
  const { errors } = problemOf(await service.send(squares(changes)), 400);
  expect(errors?.[0]).toEqual({ pointer, message: expect.stringContaining(advice) });
});
