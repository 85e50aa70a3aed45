import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { type Device, DeviceUnavailable } from '../device/device.js';
import type { RunnerDevice, RunnerDeviceOptions } from '../device/runner-device.js';
import type { Delivery, JobQueue } from '../queue/job-queue.js';
import { QUEUE_TOPIC } from '../queue/signals.js';
import type { DeviceInfo } from '../spec/results/device.js';
import { unlessOutage } from '../store/dialects/outage.js';
import { DeviceLease, LEASE_RENEWAL_MS } from './device-lease.js';
import { type AttemptOptions, JobAttempt, Stopping } from './job-attempt.js';

const START_POLL_MS = 500;

type DeviceHooks = Pick<RunnerDeviceOptions, 'confirmOwnership' | 'onRunnerReplaced'> & { scratchFolder: string };

type OwnedDevice = Device & Pick<RunnerDevice, 'runnerCount' | 'prepare' | 'close'>;

export interface WorkerOptions extends Pick<AttemptOptions, 'store' | 'signals' | 'maxJobSeconds' | 'log'> {
  info: DeviceInfo;
  /** For the passing files of this device's workers. */
  folder: string;
  /** Whether to start all runners and learn the device's speed before the first job. That takes seconds. */
  preparesDevice: boolean;
  createDevice(hooks: DeviceHooks): OwnedDevice;
  openQueue(): Promise<JobQueue>;
}

/** Leases one device, and runs jobs on it one after another. */
export class Worker {
  private readonly stopper = new AbortController();
  private readonly lease: DeviceLease;
  private readonly device: OwnedDevice;
  private readonly scratchFolder: string;
  /** Names the job in hand, if there is one. */
  private log: Logger;

  constructor(private readonly options: WorkerOptions) {
    const { store, info } = options;
    this.lease = new DeviceLease(store.devices, info);
    this.log = options.log;
    // Its own, since a worker that has lost the device may yet clear up after itself.
    this.scratchFolder = join(options.folder, String(process.pid));
    this.device = options.createDevice({
      scratchFolder: this.scratchFolder,
      confirmOwnership: () => this.lease.confirm(),
      onRunnerReplaced: (slot, { message: cause, wasKilled }) => {
        this.log[wasKilled ? 'info' : 'warn']({ slot, cause }, 'Replacing a runner');
        store.counters.add('runner_restarts', info.name);
      },
    });
  }

  /** Resolves after `stop`, and rejects where the device or its lease is lost. A job in hand goes back to the queue. */
  async run(): Promise<void> {
    const { info, log, openQueue, preparesDevice } = this.options;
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
      [queue] = await Promise.all([this.waitFor(openQueue, START_POLL_MS), preparesDevice && this.device.prepare()]);
      log.info({ runners: this.device.runnerCount }, `Ready on ${info.name}`);
      if (queue) await this.serve(queue);
      if (!(signal.reason instanceof Stopping)) throw signal.reason;
    } finally {
      clearInterval(renewal);
      this.device.close();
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
    const { store, info } = this.options;
    const next = (): Promise<Delivery | undefined> => this.lease.confirm().then(() => queue.next());
    while (!this.stopper.signal.aborted) {
      const delivery = await this.waitFor(next, queue.pollMs);
      if (!delivery) return;
      const startMs = performance.now();
      await this.attend(delivery, queue);
      store.counters.add('device_busy_seconds', info.id, (performance.now() - startMs) / 1000);
      await this.saveCounters();
    }
  }

  private async attend(delivery: Delivery, { batches }: JobQueue): Promise<void> {
    const { stopper, options, device, scratchFolder } = this;
    const held = 'claim' in delivery ? { ...delivery.claim, jobId: delivery.claim.id } : delivery.batch;
    this.log = options.log.child({ jobId: held.jobId, reqId: held.requestId });
    const attempt = new JobAttempt({ ...options, device, scratchFolder, batches, stopper, log: this.log }, held);
    try {
      if ('claim' in delivery) await attempt.runJob(delivery.claim).finally(delivery.done);
      else await delivery.done(await attempt.runBatch(delivery.batch));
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
