import { expect, test } from 'vitest';
import { Kernel } from '../../src/spec/results/kernel.js';
import { auditWarnings } from '../support/audited.js';
import { jobFile } from '../support/jobs.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
const ONCE = { timing: { strategy: 'fixed-average', iterations: 1 } } as const;

function withOnly(name: string, parameters: Record<string, (number | boolean)[]>) {
  const job = jobFile(`checks/${name}`);
  return { ...job, ...ONCE, engines: [{ ...job.engines[0], parameters }] };
}

test('a write past the end fails a config, with its line, variable, index and length', async () => {
  const job = withOnly('oob-tail-write', { WG: [32], GUARD: [false] });
  const [fast] = job.engines;
  const slowed = fast.source.with(
    3,
    'var v = 0u; for (var k = 0u; k < 20000u; k++) { v = v * v + k + id.x; } y[id.x] = f32(id.x + 1u + u32(v == 7u));',
  );
  const slow = { ...fast, name: 'slow', source: slowed, parameters: { WG: [32], GUARD: [true] } };
  const { job: done, trials } = await service.run({
    ...job,
    engines: [fast, slow],
    timing: { strategy: 'fixed-average', iterations: 5, statistic: 'min' },
  });
  expect([done.best.engine, auditWarnings(done)]).toEqual(['slow', []]);
  expect(trials.find(({ engine }) => engine === 'k')).toMatchObject({
    status: 'wrong-result',
    error: { cause: 'out-of-bounds', line: 4, variable: 'y', index: 50, length: 50 },
  });
  expect(trials.find(({ engine }) => engine === 'slow').samplesMs).toHaveLength(5);
});

test.each([
  ['oob-read-zero', { STEP: [8] }, /^out-of-bounds: .*Line 5 reads "a" at index 50, but its length is 50\./],
  ['needs-zeroed', { SKIP: [true] }, /^needs-zeroed: .* "y" /],
  ['clobbers-input', { REUSE: [true] }, /^overwrites-input: .* "a",/],
])('%s wins alone, with a warning that /kernel repeats', async (name, parameters, warning) => {
  const { job } = await service.run(withOnly(name, parameters));
  expect([job.status, ...auditWarnings(job)]).toEqual(['succeeded', expect.stringMatching(warning)]);
  const kernel = await service.get(`/v1/jobs/${job.id}/kernel`, Kernel);
  expect(auditWarnings({ ...job, warnings: kernel.warnings })).toEqual(auditWarnings(job));
});

test('a lost update never wins, and the kept output is the right one', async () => {
  const { job } = await service.run(jobFile('checks/race'));
  expect(job.best.config).toEqual({ RACY: false });
  const { body } = await service.http.get(`/v1/jobs/${job.id}/outputs/y`).expect(200);
  expect(body.readUInt32LE()).toBe(256);
});
