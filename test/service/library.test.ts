import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { blobId, InvalidJob, tune } from '../../src/library/index.js';
import { Job } from '../../src/spec/results/job.js';
import { Trial } from '../../src/spec/results/trial.js';
import { application, compile } from '../support/application.js';
import { engine, slowJob, squares, UNSTATED, variants } from '../support/jobs.js';
import { valid } from '../support/replies.js';

test('tune gives the job as the API does, with its trials, its kernel and its outputs', async () => {
  const x = new Uint8Array(Float32Array.of(1, 2, 3).buffer);
  const spec = squares({
    problem: { N: 3 },
    buffers: { ...UNSTATED, x: { type: 'f32', length: 'N', fill: { blob: blobId(x) } } },
    engines: [variants(2), engine('wrong', 'y[i] = x[i];')],
    keepOutputs: true,
  });
  const given = structuredClone(spec);
  const seen: string[] = [];
  const tuned = await tune(spec, { blobs: [x], onProgress: ({ status }) => seen.push(status) });
  const { trials, ...job } = tuned;
  expect(valid(Job, job)).toMatchObject({ status: 'succeeded', progress: { done: 3, planned: 3, failed: 1 } });
  expect(trials.map((trial) => valid(Trial, trial).status).sort()).toEqual(['ok', 'ok', 'wrong-result']);
  expect([...new Set(seen)]).toEqual(['running', 'succeeded']);
  expect(tuned.kernel()).toMatchObject({ config: job.best.config, source: expect.stringContaining('x[i] * x[i]') });
  expect([...new Float32Array(tuned.output('y').buffer)]).toEqual([1, 4, 9]);
  expect(spec).toEqual(given);
});

test.each([
  [{ timming: {} }, '/timming', /Did you mean "timing"/],
  [{ device: 'abacus' }, '/device', /No adapter of this machine matches "abacus"\. It has: \w/],
])('a job with %j is refused with its place', async (fields, pointer, message) => {
  const error = await tune({ ...squares(), ...fields }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InvalidJob);
  expect(error.errors).toEqual([{ pointer, message: expect.stringMatching(message) }]);
});

test('an abort rejects with its reason, for the job that runs and for one that waits, and the next runs', async () => {
  const stopper = new AbortController();
  const { signal } = stopper;
  const onProgress = ({ progress }) => progress.done > 0 && stopper.abort(new Error('Enough.'));
  const ends = await Promise.allSettled([
    tune(slowJob(1000), { signal, onProgress }),
    tune(slowJob(1000), { signal }),
    tune(squares({ engines: [engine('typo', 'y[i] = z;')] })),
  ]);
  expect(ends).toMatchObject([
    { reason: { message: 'Enough.' } },
    { reason: { message: 'Enough.' } },
    { value: { status: 'failed', trials: [{ status: 'compile-error', error: { line: 6 } }] } },
  ]);
});

test('calls that share one object each tune it as it was', async () => {
  const spec = squares();
  const calls = [3, 5].map((N) => tune(Object.assign(spec, { problem: { N } })));
  expect(await Promise.all(calls)).toMatchObject([3, 5].map((N) => ({ status: 'succeeded', problem: { N } })));
});

test('an onProgress that throws stops the job with its error', async () => {
  const onProgress = ({ progress }): void => {
    if (progress.done > 0) throw new Error('No display.');
  };
  await expect(tune(slowJob(1000), { onProgress })).rejects.toThrow('No display.');
});

test('a typed program that imports the package ends by itself, and leaves no file', async () => {
  const main = `import { tune } from 'wgtune';
const job = await tune(${JSON.stringify(squares({ buffers: UNSTATED }))});
console.log(job.status, job.trials.length, process.getActiveResourcesInfo().filter((kind) => /TCP|Process/.test(kind)));`;
  const folder = application(main, { types: ['node'], skipLibCheck: true });
  expect(compile(folder)).toBe('');
  const empty = join(folder, 'empty');
  mkdirSync(empty);
  const env = {
    ...process.env,
    TMPDIR: empty,
    WGTUNE_DATA_DIR: join(empty, 'data'),
    PORT: 'app.sock',
    WGTUNE_DATABASE_URL: 'unused',
  };
  const { stdout } = await promisify(execFile)(process.execPath, ['main.js'], { cwd: folder, env });
  expect(stdout).toBe('succeeded 1 []\n');
  expect(readdirSync(empty)).toEqual([]);
});
