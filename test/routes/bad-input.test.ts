import { expect, test } from 'vitest';
import { Job } from '../../src/spec/results/job.js';
import { ownApp, sharedApp } from '../support/app.js';
import { engine, squares, variants, X, Y } from '../support/jobs.js';
import { startReceiver } from '../support/receiver.js';
import { problemOf } from '../support/replies.js';

const app = sharedApp();

const withFields = (changes: object) => ({ ...squares(), ...changes });
const withEngine = (changes: object) => squares({ engines: [{ ...variants(4), ...changes }] });
const withGrid = (count: string) => withEngine({ dispatches: [{ workgroups: [count] }] });
const withX = (changes: object) => squares({ buffers: { x: { ...X, ...changes }, y: Y } });
const withTiming = (timing: object) => withFields({ timing });
const GRID = '/engines/0/dispatches/0/workgroups/0';

test.each<[string, object | string, string, RegExp]>([
  ['a trailing comma', '{\n  "problem": {"N": 1,}\n}', '/problem', /line 2, column 22.*trailing commas/],
  ['a comment', '// saxpy\n{}', '', /line 1, column 1.*no comments/],
  ['JSON that breaks off', '{"engines": [{"name": "a', '/engines/0/name', /not valid JSON.*line 1/],
  ['JSON that is no object', '[]', '', /Expected object/],
  ['an unknown field', withFields({ timming: {} }), '/timming', /Did you mean "timing"/],
  ['an unknown inner field', withEngine({ paramters: {} }), '/engines/0/paramters', /Did you mean "parameters"/],
  ['a missing field', withFields({ name: undefined }), '/name', /required. Add it/],
  ['an unknown value', withX({ type: 'f64' }), '/buffers/x/type', /f32, f16, i32, u32/],
  ['a number as text', withFields({ priority: '1' }), '/priority', /Expected integer/],
  ['a bad expression', withGrid('ceil(N / '), GRID, /ceil\(N \/ .*(Expected|Unclosed)/i],
  ['an unknown name', withGrid('ceil(n / 64)'), GRID, /Did you mean "N"/],
  ['an unknown function', withGrid('ciel(N / 64)'), GRID, /Did you mean "ceil"/],
  ['an unknown limit', withGrid('limits.maxBindGroup'), GRID, /maxBindGroups/],
  ['an unknown name in a fill', withX({ fill: { expression: 'j' } }), '/buffers/x/fill/expression', /Did you mean/],
  ['a placeholder with no value', withEngine(engine('e', 'y[i] = {{KK}};')), '/engines/0/source', /Line 6.*"K"/],
  ['a variable without a buffer', squares({ buffers: { xs: X, y: Y } }), '/buffers/x', /no buffer. Add one.*"xs"/],
  ['too few values', withX({ fill: { values: [1, 2] } }), '/buffers/x/fill/values', /2 values.*100. Make them equal/],
  ['too few bytes', withX({ fill: { base64: 'AAAAAA==' } }), '/buffers/x/fill/base64', /4 bytes.*400. Correct/],
  ['two fills', withX({ fill: { constant: 1, expression: 'i' } }), '/buffers/x/fill', /exactly one of/],
  ['an unknown blob', withX({ fill: { blob: '0'.repeat(64) } }), '/buffers/x/fill/blob', /POST \/v1\/blobs/],
  ['a length that is no whole number', withX({ length: 'N / 3' }), '/buffers/x/length', /ceil\(\)/],
  ['contradictory runs', withTiming({ strategy: 'halt', minRuns: 9, maxRuns: 2 }), '/timing/maxRuns', /Raise maxRuns/],
  [
    'contradictory seconds',
    withTiming({ strategy: 'halt', minSeconds: 2, maxSeconds: 1 }),
    '/timing/maxSeconds',
    /lower minSeconds/,
  ],
  [
    'a window over the cap',
    withTiming({ strategy: 'run-until-stable', windowSize: 9, maxIterations: 5 }),
    '/timing/maxIterations',
    /lower windowSize/,
  ],
  ["another strategy's field", withTiming({ iterations: 3 }), '/timing/iterations', /"fixed-average".*Set that/],
  ['a NUL in a name', squares({ name: 'a\0b' }), '/name', /NUL.*Remove/],
  ['a label cut within a character', squares({ labels: ['😀', '😀'.slice(0, 1)] }), '/labels/1', /surrogate.*Remove/],
  ['two engines of one name', squares({ engines: [engine('a'), engine('a')] }), '/engines/1/name', /Rename/],
  ['an unknown engine in only', squares({ only: ['plane'] }), '/only/0', /Did you mean "plain"/],
  [
    'restrictions that leave no config',
    withEngine({ restrictions: ['K > 1', 'K > 4', 'K < 9'] }),
    '/engines/0/restrictions/1',
    /K > 4.*Loosen it/,
  ],
])('%s gets a 400 with its place and a fix, and is not stored', async (_, body, pointer, fix) => {
  const before = await app.list('/v1/jobs', Job);
  const { errors } = problemOf(await app.send(body), 400);
  expect(errors?.[0]).toEqual({ pointer, message: expect.stringMatching(fix) });
  expect(await app.list('/v1/jobs', Job)).toHaveLength(before.length);
});

test('one reply names several faults, and a refused job does not use up its Idempotency-Key', async () => {
  const refused = await app.send(withFields({ priority: 0.5, lables: [] })).set('Idempotency-Key', 'key');
  expect(
    problemOf(refused, 400)
      .errors?.map(({ pointer }) => pointer)
      .sort(),
  ).toEqual(['/lables', '/priority']);
  await app.send(squares()).set('Idempotency-Key', 'key').expect(202);
});

test('refuses a callbackUrl by default, and stores no job', async () => {
  const empty = await ownApp();
  const response = await empty.send(squares({ callbackUrl: (await startReceiver()).url }));
  expect(problemOf(response, 400).errors).toMatchObject([{ pointer: '/callbackUrl' }]);
  expect((await empty.http.get('/v1/jobs')).body.items).toEqual([]);
});
