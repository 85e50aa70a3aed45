import type { Database } from './tables.js';

export const COUNTERS = {
  trials: { label: 'status', help: 'Trials that were run, by how they first ended. Reused ones are left out.' },
  phase_seconds: { label: 'phase', help: 'Wall time of jobs, by phase.' },
  jobs_started: { label: 'device', help: 'Jobs that have left the queue.' },
  queue_wait_seconds: { label: 'device', help: 'How long those jobs had waited.' },
  device_busy_seconds: { label: 'device', help: 'Time for which a device has had a job.' },
  runner_restarts: { label: 'adapter', help: 'Runners that died or were killed, and were replaced.' },
} as const;

export interface Total {
  name: string;
  label: string;
  value: number;
}

/** Running totals for metrics. They outlive processes and removed jobs, as Prometheus wants of a counter. */
export class CounterStore {
  private unsaved = new Map<string, Total>();

  constructor(private readonly db: Database) {}

  /** It reaches the store at the next `flush`. */
  add(name: keyof typeof COUNTERS, label: string, amount = 1): void {
    const key = `${name} ${label}`;
    this.unsaved.set(key, { name, label, value: (this.unsaved.get(key)?.value ?? 0) + amount });
  }

  async flush(): Promise<void> {
    // In one order for all workers, so that their row locks cannot form a ring.
    const totals = [...this.unsaved.keys()].sort().map((key) => this.unsaved.get(key) as Total);
    if (totals.length === 0) return;
    this.unsaved = new Map();
    try {
      await this.db
        .insertInto('counters')
        .values(totals)
        .onConflict((conflict) =>
          conflict
            .columns(['name', 'label'])
            .doUpdateSet((row) => ({ value: row('counters.value', '+', row.ref('excluded.value')) })),
        )
        .execute();
    } catch (error) {
      for (const { name, label, value } of totals) this.add(name as keyof typeof COUNTERS, label, value);
      throw error;
    }
  }

  read(): Promise<Total[]> {
    return this.db.selectFrom('counters').selectAll().execute();
  }
}
