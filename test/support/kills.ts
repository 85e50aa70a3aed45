import { expect } from 'vitest';
import type { Trial } from '../../src/spec/results/trial.js';
import { childrenOf, expectGone, familyOf, runnersOf } from './processes.js';
import { statusBy } from './replies.js';
import type { Service } from './service.js';

export const TRIALS = 7;

/** Each kills a process, and leaves a service that is running or about to. */
export const KILLS: Record<'runner' | 'worker' | 'API', (service: Service) => Promise<void>> = {
  async runner({ command }) {
    const [runner] = runnersOf(command.pid);
    process.kill(runner as number, 'SIGKILL');
  },
  async worker({ command }) {
    const workers = childrenOf(command.pid);
    const doomed = workers.flatMap(familyOf);
    for (const worker of workers) process.kill(worker, 'SIGKILL');
    await expectGone(doomed);
  },
  async API(service) {
    const doomed = familyOf(service.command.pid);
    process.kill(service.command.pid, 'SIGKILL');
    await expectGone(doomed);
    await service.start();
  },
};

/** The trials from before are still there, unchanged, and each config has exactly one. */
export async function expectResumed(service: Service, id: string, before: Trial[], wrong = 0): Promise<void> {
  const { job, trials } = await service.finish(id);
  expect(job.status).toBe('succeeded');
  expect(trials.slice(0, before.length)).toEqual(before);
  expect(trials).toHaveLength(TRIALS);
  const statuses = Array.from({ length: TRIALS }, (_, index) => [
    index + 1,
    index < TRIALS - wrong ? 'ok' : 'wrong-result',
  ]);
  expect(statusBy('K', trials)).toEqual(Object.fromEntries(statuses));
}
