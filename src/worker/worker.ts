import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Logger } from 'pino';
import type { Delivery, JobQueue } from '../queue/job-queue.js';
import { QUEUE_TOPIC } from '../queue/signals.js';
import { unlessOutage } from '../store/dialects/outage.js';
import { DeviceLease, LEASE_RENEWAL_MS } from './device-lease.js';
import { Duty, type DutyOptions, Stopping } from './duty.js';
import { DeviceUnavailable } from './runner-pool.js';

const START_POLL_MS = 500;

export interface WorkerOptions extends Omit<DutyOptions, 'errands' | 'stopper'> {
  openQueue(): Promise<JobQueue>;
}

/** Owns one device, and runs jobs on it one after another. */
export class Worker {
  private readonly stopper = new AbortController();
  private readonly lease: DeviceLease;
  /** Names the job in hand, if there is one. */
  log: Logger;

  constructor(private readonly options: WorkerOptions) {
    this.lease = new DeviceLease(options.store.devices, options.rig.device);
    this.log = options.log;
    options.rig.beforeUse = () => this.lease.confirm();
  }

  /** Resolves after `stop`, and rejects where the device or its lease is lost. A job in hand goes back to the queue. */
  async run(): Promise<void> {
    const { rig, log, openQueue } = this.options;
    const { signal } = this.stopper;
    const take = async (): Promise<true | undefined> => (await this.lease.take()) || undefined;
    const isHeld = await unlessOutage(this.lease.take());
    if (isHeld === undefined) log.warn('The store is unavailable; waiting for it');
    if (isHeld === false) log.warn('Another worker holds this device; waiting for it to stop');
    if (!isHeld && !(await this.waitFor(take, START_POLL_MS))) return;
    const renewal = setInterval(() => this.renew(), LEASE_RENEWAL_MS);
    let queue: JobQueue | undefined;
    try {
      await rm(this.options.folder, { recursive: true, force: true });
      [queue] = await Promise.all([this.waitFor(openQueue, START_POLL_MS), rig.calibrate()]);
      log.info({ runners: rig.runnerCount }, `Ready on ${rig.device.name}`);
      if (queue) await this.serve(queue);
      if (!(signal.reason instanceof Stopping)) throw signal.reason;
    } finally {
      clearInterval(renewal);
      await this.saveCounters();
      await Promise.all([unlessOutage(this.lease.release()), queue?.close()]);
    }
  }

  stop(): void {
    this.stopper.abort(new Stopping());
  }

  private waitFor<T>(look: () => Promise<T | undefined>, pollMs: number): Promise<T | undefined> {
    return this.options.signals.until(QUEUE_TOPIC, () => unlessOutage(look()), pollMs, this.stopper.signal);
  }

  private async serve(queue: JobQueue): Promise<void> {
    const { store, rig } = this.options;
    const next = (): Promise<Delivery | undefined> => this.lease.confirm().then(() => queue.next());
    while (!this.stopper.signal.aborted) {
      const delivery = await this.waitFor(next, queue.pollMs);
      if (!delivery) return;
      const startMs = performance.now();
      await this.attend(delivery, queue);
      store.counters.add('device_busy_seconds', rig.device.id, (performance.now() - startMs) / 1000);
      await this.saveCounters();
    }
  }

  private async attend(delivery: Delivery, { errands }: JobQueue): Promise<void> {
    const { stopper, options } = this;
    const held = 'claim' in delivery ? { ...delivery.claim, jobId: delivery.claim.id } : delivery.errand;
    this.log = options.log.child({ jobId: held.jobId, reqId: held.requestId });
    // Its own, since a worker that has lost the device may yet clear up after itself.
    const folder = join(options.folder, String(process.pid));
    const duty = new Duty({ ...options, folder, errands, stopper, log: this.log }, held);
    try {
      if ('claim' in delivery) await duty.runJob(delivery.claim).finally(delivery.done);
      else await delivery.done(await duty.runErrand(delivery.errand));
    } finally {
      this.log = options.log;
    }
  }

  private renew(): void {
    void this.saveCounters();
    this.lease.renew().catch((error) => {
      if (error instanceof DeviceUnavailable) this.stopper.abort(error);
      else this.log.error({ err: error }, 'Could not renew the lease on the device');
    });
  }

  private saveCounters(): Promise<void> {
    return this.options.store.counters
      .flush()
      .catch((error) => this.log.error({ err: error }, 'Could not store the metrics'));
  }
}
