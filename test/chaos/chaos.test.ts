import { beforeAll, describe, expect, test } from 'vitest';
import { IS_FLEET } from '../support/database.js';
import { CAN_SEE_PROCESSES } from '../support/processes.js';
import { faultsOf } from './check.mjs';
import { runChaos } from './run.mjs';

const SIZE = { seed: 1, jobs: 16, kills: 8, restarts: 1, leaseSeconds: 6 };

/** Ways to spoil a sound job's record, by what the checker must then say. */
const DAMAGE = {
  'failed as internal': ({ job }) => Object.assign(job, { status: 'failed', error: { code: 'internal' } }),
  'stored 2 times': (record) => Object.assign(record, { copies: 2 }),
  'has 0 trials': ({ trials }) => trials.pop(),
  'has 2 trials': ({ trials }) => trials.push(trials[0]),
  'is timeout': ({ trials }) => Object.assign(trials[0], { status: 'timeout' }),
  'is lost or changed': ({ trials }) => trials[0].samplesMs.push(1),
  'have a gap': ({ events }) => events.shift(),
  'differ from those seen live': ({ seen }) => seen.pop(),
  '[trial,trial-update]': ({ events, trials }) => events.splice(-2, 0, { type: 'trial-update', data: trials[0] }),
  'output is wrong': ({ output }) => output.fill(0),
  'after the thaw': (record) => Object.assign(record, { atThaw: { ...record, events: record.events.slice(0, -1) } }),
};

describe.runIf(CAN_SEE_PROCESSES)('kills, a frozen worker and restarts', () => {
  const mode = IS_FLEET ? 'fleet' : 'embedded';
  let run: Awaited<ReturnType<typeof runChaos>>;
  beforeAll(async () => {
    run = await runChaos({ mode, ...SIZE });
  }, 600_000);

  test('every job succeeds, with no trial lost or doubled', () => {
    expect(run.faults).toEqual([]);
    expect(run.records).toHaveLength(SIZE.jobs);
  });

  test('blows of every kind fell on running jobs', () => {
    for (const victim of Object.keys(run.kills)) expect(run.kills[victim].midJob, victim).toBeGreaterThan(0);
    expect(run.restarts).toEqual(mode === 'fleet' ? [{ mode: 'immediate', midJob: true }] : []);
  });

  test('the checker finds each kind of damage', () => {
    const sound = run.records.find(({ plan }) => plan.keepOutputs);
    for (const [complaint, spoil] of Object.entries(DAMAGE)) {
      const record = { ...structuredClone(sound), output: Buffer.from(sound.output) };
      expect(faultsOf(record)).toEqual([]);
      spoil(record);
      expect(faultsOf(record).join('\n')).toContain(complaint);
    }
  });
});
