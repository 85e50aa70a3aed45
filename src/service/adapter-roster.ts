import type { Logger } from 'pino';
import type { RankedAdapter } from '../spec/results/device-choice.js';
import { unlessOutage } from '../store/dialects/outage.js';
import { LEASE_MS } from '../store/scheduling/devices.js';
import type { Store } from '../store/store.js';

/** A GPU is taken as not working once its worker has failed so many times in a row, or has been offline so long. */
const MAX_FAILURES = 3;
const MAX_OFFLINE_MS = 60_000;

/** Tells the store which of this host's adapters jobs should wait for, while their workers start and restart. */
export class AdapterRoster {
  private readonly workers: Map<string, { failures: number; lastOnlineMs: number }>;
  private timer?: NodeJS.Timeout;
  private lastWrite = Promise.resolve();

  /** The first `workerCount` of the adapters get a worker. */
  constructor(
    private readonly store: Pick<Store, 'adapters' | 'devices'>,
    private readonly ranked: RankedAdapter[],
    workerCount: number | undefined,
    private readonly log: Logger,
  ) {
    const used = ranked.slice(0, workerCount);
    this.workers = new Map(used.map(({ name }) => [name, { failures: 0, lastOnlineMs: performance.now() }]));
  }

  get names(): string[] {
    return [...this.workers.keys()];
  }

  /** Must resolve before any worker starts, or the quickest to start would take the first job. */
  start(): Promise<void> {
    this.timer = setInterval(() => this.write(() => this.announce()), LEASE_MS / 5);
    return this.write(() => this.announce());
  }

  noteFailure(name: string): Promise<void> {
    const worker = this.workers.get(name);
    if (worker) worker.failures++;
    return this.write(() => this.announce());
  }

  stop(): Promise<void> {
    clearInterval(this.timer);
    return this.write(() => this.store.adapters.withdraw());
  }

  private async announce(): Promise<void> {
    const nowMs = performance.now();
    for (const { name } of await this.store.devices.online()) {
      if (this.workers.has(name)) this.workers.set(name, { failures: 0, lastOnlineMs: nowMs });
    }
    const isExpected = (name: string): boolean => {
      const worker = this.workers.get(name);
      return !!worker && worker.failures < MAX_FAILURES && nowMs - worker.lastOnlineMs < MAX_OFFLINE_MS;
    };
    await this.store.adapters.announce(this.ranked.map((each) => ({ ...each, isExpected: isExpected(each.name) })));
  }

  /** In turn, so that no announcement lands after the withdrawal. */
  private write(work: () => Promise<void>): Promise<void> {
    this.lastWrite = this.lastWrite
      .then(() => unlessOutage(work()))
      .catch((error) => this.log.error({ err: error }, 'Could not store the list of adapters'));
    return this.lastWrite;
  }
}
