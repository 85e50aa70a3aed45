import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { InvalidJob } from '../job/invalid.js';
import { JobFault } from '../job/job.js';
import { blobIdsOf } from '../plan/buffers.js';
import { JobPlan } from '../plan/job-plan.js';
import { QUEUE_TOPIC, type Signals } from '../queue/signals.js';
import { type Claim, ClaimLost } from '../store/claims.js';
import { LEASE_RENEWAL_MS } from '../store/devices.js';
import { isOutage } from '../store/outage.js';
import type { Store } from '../store/store.js';
import { messageOf } from '../util/errors.js';
import { JobRun, noticeFor } from './job-run.js';
import type { Rig } from './rig.js';
import { DeviceUnavailable } from './runner-pool.js';

/** These matter only where no signal comes, as for a worker that was started apart from the API. */
const QUEUE_POLL_MS = 500;
const CANCEL_POLL_MS = 400;

/** A job that has taken down so many workers in a row is the cause, and would hold the queue for ever. */
const MAX_BARREN_DEATHS = 5;

export interface WorkerOptions {
  store: Store;
  signals: Signals;
  rig: Rig;
  dataDir: string;
  memoryBytes: number;
  maxJobSeconds: number;
  log: Logger;
}

class Stopping extends Error {}

/** Owns one device, and runs jobs on it one after another. */
export class Worker {
  private readonly stopper = new AbortController();

  constructor(private readonly options: WorkerOptions) {}

  /** Resolves after `stop`, and rejects where the device or its lease is lost. A job in hand goes back to the queue. */
  async run(): Promise<void> {
    const { store, signals, rig, log } = this.options;
    const { signal } = this.stopper;
    const hold = async (): Promise<true | undefined> => (await store.devices.hold(rig.device)) || undefined;
    const nextClaim = (): Promise<Claim | undefined> =>
      store.claims.next(rig.device).catch((error) => (isOutage(error) ? undefined : Promise.reject(error)));
    if (!(await hold())) log.warn('Another worker holds this device; waiting for it to stop');
    if (!(await signals.until(rig.device.id, hold, QUEUE_POLL_MS, signal))) return;
    const renewal = setInterval(() => this.renew(), LEASE_RENEWAL_MS);
    try {
      await rig.calibrate();
      log.info({ runners: rig.runnerCount }, `Ready on ${rig.device.name}`);
      while (!signal.aborted) {
        const claim = await signals.until(QUEUE_TOPIC, nextClaim, QUEUE_POLL_MS, signal);
        if (claim) await this.work(claim);
      }
      if (!(signal.reason instanceof Stopping)) throw signal.reason;
    } finally {
      clearInterval(renewal);
      await store.devices.release(rig.device.id);
    }
  }

  stop(): void {
    this.stopper.abort(new Stopping());
  }

  private renew(): void {
    const { store, rig, log } = this.options;
    this.saveCounters();
    store.devices.hold(rig.device).then(
      (isHeld) => isHeld || this.stopper.abort(new DeviceUnavailable('Another worker took the device.')),
      (error) => log.error({ err: error }, 'Could not renew the lease on the device'),
    );
  }

  private saveCounters(): void {
    const { store, log } = this.options;
    store.counters.flush().catch((error) => log.error({ err: error }, 'Could not store the metrics'));
  }

  /** Throws where the job may not run, and aborts it once its time is up. */
  private limit(claim: Claim, job: AbortController): NodeJS.Timeout {
    const { maxJobSeconds } = this.options;
    if (claim.barrenDeaths >= MAX_BARREN_DEATHS) {
      throw new JobFault(
        'kills-workers',
        `${claim.barrenDeaths} workers in a row died on this job. It may need more memory than the host has.`,
      );
    }
    const fault = new JobFault(
      'too-long',
      `The job ran past the service's limit of ${maxJobSeconds} s. Give it search.maxSeconds.`,
    );
    return setTimeout(() => job.abort(fault), Math.max(0, maxJobSeconds * 1000 - (claim.result.phasesMs?.total ?? 0)));
  }

  private async work(claim: Claim): Promise<void> {
    const { store, signals, rig, dataDir, memoryBytes } = this.options;
    const log = this.options.log.child({ jobId: claim.id });
    const job = new AbortController();
    const stopJob = (): void => job.abort(this.stopper.signal.reason);
    this.stopper.signal.addEventListener('abort', stopJob);
    if (this.stopper.signal.aborted) stopJob();
    claim.onWrite = () => signals.publish(claim.id);
    signals.publish(claim.id);
    const watcher = new AbortController();
    const isLost = async (): Promise<true | undefined> => !(await claim.isHeld()) || undefined;
    signals.until(claim.id, isLost, CANCEL_POLL_MS, watcher.signal).then(
      (lost) => lost && job.abort(new ClaimLost()),
      (error) => job.abort(error),
    );
    let run: JobRun | undefined;
    let deadline: NodeJS.Timeout | undefined;
    const startMs = performance.now();
    if (claim.secondsQueued !== undefined) {
      store.counters.add('jobs_started', rig.device.id);
      store.counters.add('queue_wait_seconds', rig.device.id, Math.max(0, claim.secondsQueued));
    }
    log.info('Job started');
    try {
      deadline = this.limit(claim, job);
      const spec = await claim.spec();
      const plan = new JobPlan(spec, await store.blobs.find(blobIdsOf(spec)), rig.device.limits);
      run = new JobRun(
        claim,
        plan,
        { rig, store, folder: join(dataDir, 'work', rig.device.id), memoryBytes },
        job.signal,
      );
      await run.run();
      log.info('Job ended');
    } catch (error) {
      await this.giveUp(claim, error, log).catch((failure) => {
        if (!(failure instanceof ClaimLost)) throw failure;
      });
    } finally {
      clearTimeout(deadline);
      watcher.abort();
      store.counters.add('device_busy_seconds', rig.device.id, (performance.now() - startMs) / 1000);
      this.saveCounters();
      signals.publish(claim.id);
      await run?.close();
      this.stopper.signal.removeEventListener('abort', stopJob);
    }
  }

  /** Waits the outage out, so that neither this job nor the next is failed for it. */
  private async handBackAfterOutage(claim: Claim): Promise<void> {
    while (!this.stopper.signal.aborted) {
      await sleep(QUEUE_POLL_MS);
      try {
        return await claim.handBack();
      } catch (error) {
        if (!isOutage(error)) throw error;
      }
    }
  }

  private async giveUp(claim: Claim, cause: unknown, log: Logger): Promise<void> {
    if (cause instanceof ClaimLost) return log.info('Job cancelled');
    if (isOutage(cause)) {
      log.error({ err: cause }, 'The store is unavailable; the job goes on once it is back');
      return this.handBackAfterOutage(claim);
    }
    if (cause instanceof Stopping || cause instanceof DeviceUnavailable) {
      this.stopper.abort(cause);
      log.info('Job handed back');
      return claim.handBack();
    }
    if (cause instanceof InvalidJob || cause instanceof JobFault) return claim.fail(noticeFor(cause));
    log.error({ err: cause }, 'Job failed through a fault in wgtune');
    await claim.fail({ code: 'internal', message: `wgtune failed while running the job: ${messageOf(cause)}` });
  }
}
