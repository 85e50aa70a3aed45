import { expect, test } from 'vitest';
import { Kernel } from '../../src/spec/results/kernel.js';
import { squares } from '../support/jobs.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

const FILES = {
  'lib/io.wesl': [
    '@group(0) @binding(0) var<storage, read> x: array<f32>;',
    '@group(0) @binding(1) var<storage, read_write> y: array<f32>;',
    'const WG = 1u;',
  ],
  'lib/math.wgsl': [
    'fn times(a: f32, b: f32) -> f32 { return a * b; }',
    '@if(BROKEN) fn square(v: f32) -> f32 { return super::math::times(v, missing); }',
    '@else fn square(v: f32) -> f32 { return times(v, v); }',
  ],
};

const SOURCE = `import package::lib::{io, math::square};
fn times(i: u32) -> f32 { let x = io::x[i]; return square(x) + 0 * io::x[i]; }
@compute @workgroup_size(io::WG) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < N) { io::y[id.x] = times(id.x); }
}`;

const jobWith = (engine, files = undefined) =>
  squares({ problem: { N: 100 }, files, engines: [{ name: 'k', ...engine }] });

test('a shader with imports is tuned as it is, and its kernel runs by itself', async () => {
  const parameters = { WG: [16, 64], BROKEN: [false, true] };
  const { job, trials } = await service.run(
    jobWith({ source: SOURCE, parameters, dispatches: [{ workgroups: ['ceil(N / WG)'] }] }, FILES),
  );
  const outcomes = (BROKEN) =>
    trials.filter(({ config }) => config.BROKEN === BROKEN).map(({ status, error }) => ({ status, ...error }));
  expect(outcomes(false)).toEqual(Array(2).fill({ status: 'ok' }));
  expect(outcomes(true)).toMatchObject(
    Array(2).fill({ status: 'compile-error', file: 'lib/math.wgsl', line: 2, column: 69 }),
  );
  expect(job.warnings.filter(({ code }) => /unused|hidden/.test(code))).toEqual([]);

  const { source } = await service.get(`/v1/jobs/${job.id}/kernel`, Kernel);
  expect(source).toContain(`const WG = ${job.best.config.WG}u;`);
  const alone = await service.run(
    jobWith({ source, dispatches: [{ workgroups: [Math.ceil(100 / job.best.config.WG)] }] }),
  );
  expect(alone.trials).toMatchObject([{ status: 'ok' }]);
});
