import { describe, expect, test } from 'vitest';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { range } from '../../src/util/collections.js';
import { engine, kernel, SQUARE, squares, variants, X, Y } from '../support/jobs.js';
import { problemOf, statusBy } from '../support/replies.js';
import { ownService, Service, sharedService } from '../support/service.js';

const API_ONLY = { WGTUNE_WORKERS: '0' };
const GRID = '/engines/0/dispatches/0/workgroups/0';
const SOURCE = (kernel().source as string[]).join('\n');

const named = <T>(count: number, value: T) => Object.fromEntries(range(count).map((index) => [`n${index}`, value]));
const engines = (count: number) => range(count).map((index) => engine(`e${index}`));
const cases = (count: number) => range(count).map((index) => ({ N: index + 1 }));
const withEngine = (changes: object) => squares({ engines: [engine('plain', SQUARE, changes)] });
const withGrid = (count: string) => withEngine({ dispatches: [{ workgroups: [count] }] });
const withSources = (...lengths: number[]) =>
  squares({ engines: lengths.map((length, index) => engine(`e${index}`, SQUARE, { source: SOURCE.padEnd(length) })) });
const nested = (depth: number) => `2${'*1'.repeat(depth)}`;

const LOWERED = {
  WGTUNE_MAX_BODY_BYTES: 20_000,
  WGTUNE_MAX_BLOB_BYTES: 100,
  WGTUNE_MAX_SOURCE_CHARACTERS: 1000,
  WGTUNE_MAX_JOB_SOURCE_CHARACTERS: 2500,
  WGTUNE_MAX_EXPRESSION_CHARACTERS: 50,
  WGTUNE_MAX_EXPRESSION_DEPTH: 5,
  WGTUNE_MAX_ENGINES: 3,
  WGTUNE_MAX_CASES: 7,
  WGTUNE_MAX_SPACES: 8,
  WGTUNE_MAX_PARAMETERS: 2,
  WGTUNE_MAX_PARAMETER_VALUES: 9,
  WGTUNE_MAX_DISPATCHES: 4,
  WGTUNE_MAX_BUFFERS: 6,
  WGTUNE_MAX_BUFFER_BYTES: 8000,
};
const LOWERED_ENV = Object.fromEntries(Object.entries(LOWERED).map(([name, value]) => [name, String(value)]));

describe('with every limit lowered', () => {
  const service = sharedService({ ...API_ONLY, ...LOWERED_ENV });

  test.each<[keyof typeof LOWERED, string, (size: number) => JobSpec]>([
    ['WGTUNE_MAX_SOURCE_CHARACTERS', '/engines/0/source', (size) => withSources(size)],
    ['WGTUNE_MAX_JOB_SOURCE_CHARACTERS', '/engines/2/source', (size) => withSources(900, 900, size - 1800)],
    ['WGTUNE_MAX_EXPRESSION_CHARACTERS', GRID, (size) => withGrid('2'.padEnd(size))],
    [
      'WGTUNE_MAX_EXPRESSION_CHARACTERS',
      '/engines/0/source',
      (size) => withEngine(kernel(`_ = {{1${'+1'.padStart(size - 1)}}}; ${SQUARE}`)),
    ],
    ['WGTUNE_MAX_EXPRESSION_DEPTH', GRID, (size) => withGrid(nested(size))],
    ['WGTUNE_MAX_ENGINES', '/engines', (size) => squares({ engines: engines(size) })],
    ['WGTUNE_MAX_CASES', '/cases', (size) => squares({ cases: cases(size) })],
    [
      'WGTUNE_MAX_SPACES',
      '/parts',
      (size) =>
        squares({
          engines: undefined,
          parts: [4, size - 4].map((count, index) => ({ name: `p${index}`, engines: engines(1), cases: cases(count) })),
        }),
    ],
    ['WGTUNE_MAX_PARAMETERS', '/engines/0/parameters', (size) => withEngine({ parameters: named(size, [1]) })],
    ['WGTUNE_MAX_PARAMETER_VALUES', '/engines/0/parameters/K', (size) => squares({ engines: [variants(size)] })],
    [
      'WGTUNE_MAX_PARAMETER_VALUES',
      '/engines/0/parameters/L',
      (size) => withEngine({ parameters: { L: range(size) } }),
    ],
    [
      'WGTUNE_MAX_DISPATCHES',
      '/engines/0/dispatches',
      (size) => withEngine({ dispatches: range(size).map(() => ({ workgroups: [2] })) }),
    ],
    ['WGTUNE_MAX_BUFFERS', '/buffers', (size) => squares({ buffers: { x: X, y: Y, ...named(size - 2, X) } })],
    ['WGTUNE_MAX_BUFFER_BYTES', '/buffers', (size) => squares({ problem: { N: Math.ceil(size / 8) } })],
  ])('%s is met at %s, and refuses one more', async (variable, pointer, jobOf) => {
    const limit = LOWERED[variable];
    await service.post(jobOf(limit));
    const { errors } = problemOf(await service.send(jobOf(limit + 1)), 400);
    expect(errors).toEqual([{ pointer, message: expect.stringContaining(`limit is ${limit}, set by ${variable}.`) }]);
  });

  test('a source may unroll to twice its limit', async () => {
    const unrolled = (count: number) => withEngine({ source: `${SOURCE}{{for i in 0..${count}}} {{end}}` });
    // The empty text after the loop counts as one character.
    const room = 2 * LOWERED.WGTUNE_MAX_SOURCE_CHARACTERS - SOURCE.length - 1;
    await service.post(unrolled(room));
    expect(problemOf(await service.send(unrolled(room + 1)), 400).detail).toMatch(/2000.*WGTUNE_MAX_SOURCE_CHARACTERS/);
  });

  test('a body and a blob are taken at their limits, and get 413 past them', async () => {
    const body = (bytes: number) => JSON.stringify(squares()).padEnd(bytes);
    await service.post(body(20_000));
    expect(problemOf(await service.send(body(20_001)), 413).detail).toContain('20000');
    const upload = (bytes: number) =>
      service.http.post('/v1/blobs').type('application/octet-stream').send(Buffer.alloc(bytes));
    await upload(100).expect(201);
    expect(problemOf(await upload(101), 413).detail).toContain('100');
  });
});

test('a job that raised limits let in still runs and can be read once they are lowered', async () => {
  const deep = { ...X, fill: { expression: `${X.fill.expression}${'*1'.repeat(300)}`.padEnd(5000) } };
  const large = variants(70_000, { source: SOURCE.padEnd(2 ** 21 + 1), default: { K: 70_000 } });
  const spec = squares({
    buffers: { x: deep, y: Y },
    engines: [large, ...engines(64)],
    only: [large.name],
    search: { strategy: 'random', maxTrials: 1 },
  });
  const service = await ownService({
    ...API_ONLY,
    WGTUNE_MAX_SOURCE_CHARACTERS: '3000000',
    WGTUNE_MAX_EXPRESSION_CHARACTERS: '5000',
    WGTUNE_MAX_EXPRESSION_DEPTH: '400',
    WGTUNE_MAX_PARAMETER_VALUES: '70000',
    WGTUNE_MAX_ENGINES: '65',
  });
  const { id } = await service.post(spec);
  await service.command.stop();

  await service.start({ ...LOWERED_ENV, WGTUNE_WORKERS: '1' });
  expect((await service.finish(id)).job.status).toBe('succeeded');
  expect((await service.get(`/v1/jobs/${id}/kernel`, Kernel)).config).toEqual({ K: 70_000 });
  expect((await service.http.get(`/v1/jobs/${id}/spec`).expect(200)).body.engines).toHaveLength(65);
});

test('a worker holds scratch memory, and lengths that depend on the device, to the limit on buffer bytes', async () => {
  const service = await ownService({ WGTUNE_MAX_BUFFER_BYTES: '1000' });
  const header = '@group(0) @binding(2) var<storage, read_write> room: array<f32>;';
  const roomy = squares({
    buffers: { x: X, y: Y, room: { type: 'f32', length: 'WORDS', scratch: true } },
    engines: [{ name: 'roomy', ...kernel(`room[0] = 1; ${SQUARE}`, { header }), parameters: { WORDS: [50, 51] } }],
  });
  const { trials } = await service.run(roomy);
  expect(statusBy('WORDS', trials)).toEqual({ 50: 'ok', 51: 'unsupported' });
  expect(trials.find(({ error }) => error)?.error).toMatchObject({ limit: 'WGTUNE_MAX_BUFFER_BYTES', requested: 1004 });

  const { job } = await service.run(
    squares({ buffers: { x: { ...X, length: 'limits.maxComputeWorkgroupsPerDimension' }, y: Y } }),
  );
  expect(job.error?.message).toMatch(/\/buffers.*WGTUNE_MAX_BUFFER_BYTES/);

  await service.command.stop();
  await service.start({ WGTUNE_MAX_BUFFER_BYTES: '1004' });
  expect(statusBy('WORDS', (await service.run(roomy)).trials)).toEqual({ 50: 'ok', 51: 'ok' });
});

test.each(['many', '0', '1.5', '1025'])('the service does not start with a limit of %s', async (value) => {
  const service = new Service({ ...API_ONLY, WGTUNE_MAX_ENGINES: value });
  await expect(service.start()).rejects.toThrow(
    `wgtune: WGTUNE_MAX_ENGINES is "${value}". Set it to a whole number from 1 to 1024`,
  );
  await service.remove();
});

describe('a job that is slow to check', () => {
  const slowToCheck = (count: number, restriction = 'K > N') =>
    squares({ cases: cases(count), engines: [variants(65_536, { restrictions: [restriction] })] });

  test('gets the verdict that a quick one gets, and other requests are answered meanwhile', async () => {
    const service = await ownService(API_ONLY);
    let isChecking = true;
    const posting = service.post(slowToCheck(100)).finally(() => {
      isChecking = false;
    });
    let answers = 0;
    for (; isChecking; answers++) await service.http.get('/healthz').expect(200);
    expect([(await posting).cases?.length, answers > 10]).toEqual([100, true]);
    const { errors } = problemOf(await service.send(slowToCheck(100, 'K > N && N < 100')), 400);
    expect(errors).toEqual([{ pointer: '/engines/0/restrictions/0', message: expect.stringContaining('/cases/99') }]);
  });

  test('is refused once it passes the limit', async () => {
    const service = await ownService({ ...API_ONLY, WGTUNE_MAX_VALIDATION_SECONDS: '1' });
    const heavy = slowToCheck(1024, `max(${'K,'.repeat(1000)}K) > N`);
    expect(problemOf(await service.send(heavy), 400).detail).toContain('WGTUNE_MAX_VALIDATION_SECONDS');
    await service.post(squares());
  });
});
