import { expect, test } from 'vitest';
import { JobSpec } from '../../src/spec/job/job-spec.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { Recommendation } from '../../src/spec/results/lookups.js';
import { kernel, SQUARE, squares, UNSTATED } from '../support/jobs.js';
import { warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';
import { planOf, refusal } from '../unit/jobs.js';

const service = sharedService();

const DECLARATIONS = [
  '\uFEFF#pragma once',
  '#define X_BINDING 0',
  '#define Y_BINDING (X_BINDING + 1)',
  '@group(0) @binding(X_BINDING) var<storage, read> x: array<ITEM>;',
  '@group(0) @binding(Y_BINDING) var<storage, read_write> y: array<ITEM>;',
  '#ifdef BROKEN // größe',
  'const bad = missing;',
  '#endif',
].join('\r\n');

const SOURCE = `#ifndef WG
#define WG 64u
#endif
#define SQUARED(v) ((v) * (v))
#if defined(VEC)
#define ITEM vec4<INNER>
#define WIDTH 4
#elif defined(SCALAR)
#define ITEM INNER
#define WIDTH 1
#else
#error Choose VEC or SCALAR
#endif
#include "../lib/declarations.tmpl"
@compute @workgroup_size(WG) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < N / WIDTH) { y[id.x] = SQUARED(x[id.x]); }
}`;

const withMacros = (parameters, changes = {}) =>
  squares({
    problem: { N: 100, INNER: 'f32' },
    files: { 'lib/declarations.tmpl': DECLARATIONS },
    engines: [
      {
        name: 'macros',
        source: SOURCE,
        sourceName: 'kernels/square.wgsl',
        parameters,
        dispatches: [{ workgroups: ['(N + WG - 1) // WG'] }],
      },
    ],
    ...changes,
  });

test('a shader written for a preprocessor is tuned as it is, and its faults point into its files', async () => {
  const { job, trials } = await service.run(
    withMacros({ MODE: ['NEITHER', 'VEC', 'SCALAR'], WG: [32, 128], BROKEN: [false, true], IDLE: [1] }),
  );
  const errorsOf = (isWanted) =>
    trials.filter(({ config }) => isWanted(config)).map(({ status, error }) => ({ status, ...error }));
  expect(errorsOf(({ MODE, BROKEN }) => MODE !== 'NEITHER' && !BROKEN)).toEqual(Array(4).fill({ status: 'ok' }));
  expect(errorsOf(({ MODE, BROKEN }) => MODE !== 'NEITHER' && BROKEN)).toMatchObject(
    Array(4).fill({
      status: 'compile-error',
      file: 'lib/declarations.tmpl',
      line: 7,
      column: 13,
      sourceLine: 'const bad = missing;',
    }),
  );
  expect(errorsOf(({ MODE }) => MODE === 'NEITHER')).toMatchObject(
    Array(4).fill({
      status: 'compile-error',
      file: 'kernels/square.wgsl',
      line: 12,
      message: '#error Choose VEC or SCALAR',
    }),
  );
  expect(job.warnings.filter(({ code }) => code === 'unused-parameter')).toMatchObject([
    { message: expect.stringContaining('IDLE') },
  ]);
  const { source } = await service.get(`/v1/jobs/${job.id}/kernel`, Kernel);
  expect(source).toContain(`@workgroup_size(${job.best.config.WG}u)`);
  expect(source).not.toContain('#');
  expect((await service.get(`/v1/jobs/${job.id}/spec`, JobSpec)).files).toEqual({
    'lib/declarations.tmpl': DECLARATIONS,
  });
});

test('trials are reused until a file that the source includes is edited', async () => {
  const reusedWith = async (files) =>
    (await service.run(withMacros({ VEC: [true], WG: [16] }, { files }))).job.progress.reused;
  expect(await reusedWith({ 'lib/declarations.tmpl': DECLARATIONS })).toBe(0);
  expect(await reusedWith({ 'lib/declarations.tmpl': DECLARATIONS, other: 'x' })).toBe(1);
  // The compiler gets the same text, but its diagnostics would lie a line further down.
  expect(
    await reusedWith({ 'lib/declarations.tmpl': DECLARATIONS.replace('#define', '#define UNUSED\r\n#define') }),
  ).toBe(0);
});

test("a part's files lie over the job's, and a reference can include them", async () => {
  const including = kernel('BODY', { header: '#include "body"' });
  const { trials } = await service.run(
    squares({
      buffers: UNSTATED,
      files: { body: '#define BODY y[i] = x[i];', right: `#define BODY ${SQUARE}` },
      verify: { reference: kernel('BODY', { header: '#include "right"' }) },
      engines: undefined,
      parts: [
        { name: 'inherits', engines: [{ name: 'one', ...including }] },
        { name: 'own', files: { body: '#include "right"' }, engines: [{ name: 'one', ...including }] },
      ],
    }),
  );
  expect(trials.map(({ part, status }) => [part, status])).toEqual([
    ['inherits', 'wrong-result'],
    ['own', 'ok'],
  ]);
});

const variant = (config, body, changes = {}) => ({ config, source: kernel(body).source, ...changes });
const generated = (variants, changes = {}) => ({
  name: 'generated',
  variants,
  dispatches: kernel().dispatches,
  ...changes,
});

test("variants' configs form a space with the parameters, and each runs its own source and dispatches", async () => {
  const variants = [
    variant({ way: 'product', order: 1 }, `_ = K; ${SQUARE}`),
    variant({ order: 2, way: 'product' }, SQUARE, { dispatches: [{ workgroups: [1] }] }),
    variant({ way: 'typo', order: 2 }, 'oops();', { sourceName: 'typo.wgsl' }),
  ];
  const changes = {
    parameters: { K: [1, 2] },
    restrictions: ['order == 1 or K == 1'],
    default: { way: 'product', order: 1, K: 2 },
  };
  const { job, trials } = await service.run(squares({ name: 'generated', engines: [generated(variants, changes)] }));
  expect(
    trials.map(({ config, status, error }) => [...Object.values(config), status, error?.file].join()).sort(),
  ).toEqual(['product,1,1,ok,', 'product,1,2,ok,', 'product,2,1,wrong-result,', 'typo,2,1,compile-error,typo.wgsl']);
  expect(job.progress.space).toBe(4);
  expect(warningCodes(job)).not.toContain('unused-parameter');
  expect((await service.get(`/v1/jobs/${job.id}/kernel`, Kernel)).source).toContain('_ = K;');
  expect((await service.get('/v1/best?name=generated', Recommendation)).config).toEqual(job.best.config);
});

test('a thousand variants with nothing in common are counted exactly', () => {
  const variants = Array.from({ length: 1000 }, (_, id) => variant({ a: id, b: -id - 1, c: `v${id}` }));
  const { space } = planOf(squares({ engines: [generated(variants)] })).engines[0];
  expect([space.size, space.exact]).toEqual([1000, true]);
});

test.each([
  [{ engines: [generated([variant({ a: 1 }), variant({ a: 1 })])] }, '/engines/0/variants/1/config', 'same config'],
  [{ engines: [generated([variant({ a: 1 }), variant({ b: 1 })])] }, '/engines/0/variants/0/config', 'lacks b'],
  [{ engines: [generated([variant({ a: 1 })], { source: '' })] }, '/engines/0/variants', 'not both'],
  [
    { engines: [generated([variant({ a: 1 })], { dispatches: undefined })] },
    '/engines/0/variants/0/dispatches',
    'required',
  ],
  [{ engines: [generated([variant({ a: 1 })], { parameters: { a: [1] } })] }, '/engines/0/parameters/a', 'already'],
  [{ engines: [generated(undefined)] }, '/engines/0/source', 'required'],
  [{ files: { a: '', './a': '' } }, '/files/.~1a', 'one path'],
  [{ files: { big: 'x'.repeat(2 ** 20 + 1) } }, '/files/big', 'WGTUNE_MAX_SOURCE_CHARACTERS'],
  [
    withMacros({ WG: [1], VEC: [true] }, { files: { 'lib/declarations.tmpl': '\n#if' } }),
    '/files/lib~1declarations.tmpl',
    'Line 2',
  ],
  [withMacros({ WG: [1], VEC: [true] }, { files: {} }), '/engines/0/source', 'Line 14 of kernels/square.wgsl'],
])('bad input %# is refused at its place', (changes, pointer, message) => {
  expect(refusal(() => planOf(squares(changes)))).toEqual({ pointer, message: expect.stringContaining(message) });
});
