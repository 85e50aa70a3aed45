import { expect, onTestFinished, test } from 'vitest';
import { findAdapters } from '../../src/hosts/node/adapters.js';
import { forkRunner } from '../../src/hosts/node/runner-process.js';
import { JobPlan } from '../../src/plan/job/job-plan.js';
import { resolveSpec } from '../../src/spec/job/job-spec.js';
import { isLackOfRoom } from '../../src/util/errors.js';
import { squares } from '../support/jobs.js';

/** A runner with a right program under the id 0, and a way to check that it still passes. */
async function loadedRunner() {
  const { names, env } = await findAdapters(() => {});
  const runner = forkRunner(env);
  onTestFinished(() => runner.kill());
  const { limits } = await runner.call('open', { adapter: names[0], forceWallClock: false });
  const [{ dataset, engines }] = new JobPlan(resolveSpec(squares()), new Map(), limits).cases;
  const load = async () => {
    await runner.call('stage', dataset);
    await runner.call('upload');
    await runner.call('compile', { id: 0, program: engines[0].kernel.plan([], limits).program });
  };
  const expectToPass = async () =>
    expect(await runner.call('check', { id: 0, cold: false })).toEqual({
      sentinelsMs: [expect.any(Number), expect.any(Number)],
      spansMs: [expect.any(Number)],
    });
  await load();
  return { runner, load, expectToPass };
}

test('a full disk is reported as that, and costs no runner', async () => {
  const { runner, expectToPass } = await loadedRunner();
  await runner.call('locateBlobs', { stored: '/dev', scratch: '/dev' });
  await expect(runner.call('capture', { id: 0, outputs: { y: 'full' } })).rejects.toSatisfy(isLackOfRoom);
  await expectToPass();
});

test('the spare device that raises the clock comes and goes without harm to the first', async () => {
  const { runner, load, expectToPass } = await loadedRunner();
  for (let job = 0; job < 3; job++) {
    await runner.call('boost');
    await expectToPass();
    await runner.call('clear');
    await load();
  }
});
