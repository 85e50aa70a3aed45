import { expect, test } from 'vitest';
import { engine, kernel, SQUARE, squares, UNSTATED, X, Y } from '../support/jobs.js';
import { statusBy, warningCodes } from '../support/replies.js';
import { ownService, sharedService } from '../support/service.js';

const service = sharedService({ WGTUNE_RUNNERS: '3', WGTUNE_WORKERS: '1' });

const [SLOW, WRONG, FAST] = [0, 1, 2];
const DELAY = `var h = i; for (var j = 0u; j < 30000u * u32(K == ${SLOW}); j++) { h = h * h + j; }`;
/** Each config goes to the least busy runner, so the default and the winner start in different ones. */
const ENGINE = engine('apart', `${DELAY} if (h == 1u) { y[i] = 0; } ${SQUARE} y[i] += f32(K == ${WRONG}) * 100;`, {
  parameters: { K: [SLOW, WRONG, FAST] },
  default: { K: SLOW },
});
// One config must still be compiling when the next starts, also on a busy machine.
ENGINE.source = [
  ...ENGINE.source,
  ...Array.from({ length: 2000 }, (_, index) => `fn unused${index}() -> f32 { return sin(${index}); }`),
];
/** Over 4 MiB, so that each runner draws its own on the device. */
const DRAWN = { type: 'f32', length: 2 ** 20 + 1, fill: { random: { min: 1, max: 2 } } } as const;

test.each([
  ['stated outputs', { x: X, y: Y }],
  ['a baseline', { ...UNSTATED, x: DRAWN }],
])('finalists from different runners meet in one, in a job checked by %s', async (_, buffers) => {
  const { job, trials } = await service.run(
    squares({ buffers, engines: [ENGINE], timing: { strategy: 'auto' }, reuse: false }),
  );
  expect(trials).toHaveLength(3);
  expect(statusBy('K', trials)).toEqual({ [SLOW]: 'ok', [WRONG]: 'wrong-result', [FAST]: 'ok' });
  // One more compile than there are configs: a finalist moved, and only once.
  expect(job).toMatchObject({ status: 'succeeded', best: { config: { K: FAST } }, compiles: 4 });
  const finalists = trials.filter(({ finalist }) => finalist);
  expect(finalists.map(({ config }) => config.K).sort()).toEqual([SLOW, FAST]);
  // Each round gives every finalist one sample.
  expect(new Set(finalists.map(({ samplesMs }) => samplesMs.length)).size).toBe(1);
  expect(job.best?.speedup).toBeGreaterThan(1);
});

test('leaders that no longer fit the limits after a restart cost the finals, and not the job', async () => {
  const own = await ownService();
  const header = '@group(0) @binding(2) var<storage, read_write> room: array<f32>;';
  const roomy = {
    name: 'roomy',
    ...kernel(`_ = K; room[i] = 1; ${SQUARE}`, { header }),
    parameters: { K: { from: 1, to: 500 } },
    default: { K: 1 },
  };
  const room = { type: 'f32', scratch: true, length: '100000 + K' } as const;
  const { id } = await own.post(squares({ engines: [roomy], timing: {}, buffers: { x: X, y: Y, room } }));
  await own.reach(id, 5);
  await own.command.stop();
  await own.start({ WGTUNE_MAX_BUFFER_BYTES: '100000' });
  const { job } = await own.finish(id);
  expect([job.status, job.progress.done]).toEqual(['succeeded', 500]);
  expect(warningCodes(job)).toContain('noisy');
});
