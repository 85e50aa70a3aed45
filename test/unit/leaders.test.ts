import { expect, test, vi } from 'vitest';
import { systemClock } from '../../src/timing/clock.js';
import { ClockGuard, SOFTWARE_POLICY } from '../../src/timing/clock-guard.js';
import { range } from '../../src/util/collections.js';
import { settleLeaders } from '../../src/worker/leaders.js';
import { Phases } from '../../src/worker/phases.js';

// This device is slower than the one that was lent the configs, so each that it times again falls behind the rest.
vi.mock('../../src/worker/heat.js', () => ({
  Heat: class {
    constructor(
      _context,
      private readonly entries,
    ) {}

    async run() {
      return this.entries.map(({ point }) => ({ point, trial: { status: 'ok', timeMs: 2, converged: true } }));
    }
  },
}));

test("the winner's time is this device's own, however many lent trials tie for the lead", async () => {
  const lent = { status: 'ok', timeMs: 1, converged: true, measuredOn: 'twin' };
  const standings = { ranked: range(500).map((point) => ({ point, trial: lent })), defaults: [] };
  const record = async (entry): Promise<void> => {
    const others = standings.ranked.filter(({ point }) => point !== entry.point);
    standings.ranked = [...others, entry].sort((left, right) => left.trial.timeMs - right.trial.timeMs);
  };
  const plan = { spec: { timing: { statistic: 'median' }, search: { seed: 1 } } };
  const bench = { device: { software: true }, guard: new ClockGuard(SOFTWARE_POLICY, systemClock()) };
  await settleLeaders({
    ledger: { standings, record },
    plan,
    bench,
    job: { cases: [{}], phases: new Phases() },
  } as never);
  expect(standings.ranked[0].trial).toMatchObject({ timeMs: 2 });
  expect(standings.ranked[0].trial.measuredOn).toBeUndefined();
});
