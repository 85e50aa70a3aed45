import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { blobIdsOf } from '../plan/buffers/buffers.js';
import { JobPlan } from '../plan/job/job-plan.js';
import type { Errand, ErrandPost } from '../queue/job-queue.js';
import { cancelTopic, progressTopic, QUEUE_TOPIC, type Signals } from '../queue/signals.js';
import { JobFault } from '../spec/faults.js';
import { InvalidJob } from '../spec/invalid.js';
import { isOutage, unlessOutage } from '../store/dialects/outage.js';
import type { TrialRow } from '../store/results/trial-rows.js';
import { type Claim, ClaimLost } from '../store/scheduling/claim.js';
import { isLackOfRoom, messageOf } from '../util/errors.js';
import { pause } from '../util/promises.js';
import { runErrand } from './errand.js';
import { JobRun } from './job-run.js';
import { Lender } from './lender.js';
import { DeviceUnavailable } from './runner-pool.js';
import { noticeFor, type Workplace } from './workshop.js';

/** Matters only where no signal comes, as for a worker that was started apart from the API. */
const CANCEL_POLL_MS = 400;
const OUTAGE_POLL_MS = 500;
/** Leaves the job to other hosts, and the operator time to make room. */
const FULL_DISK_PAUSE_MS = 30_000;

/** A job that has taken down so many workers in a row is the cause, and would hold the queue for ever. */
const MAX_BARREN_DEATHS = 5;

export class Stopping extends Error {}

export interface DutyOptions extends Workplace {
  signals: Signals;
  errands?: ErrandPost;
  maxJobSeconds: number;
  /** Aborts when the worker is to stop. */
  stopper: AbortController;
  log: Logger;
}

/** A worker's time with one job, or with an errand for one: stops when it should, and leaves the job in order. */
export class Duty {
  private readonly job = new AbortController();

  constructor(
    private readonly options: DutyOptions,
    private readonly held: { jobId: string; attempt: number },
  ) {}

  async runJob(claim: Claim): Promise<void> {
    const { store, signals, rig, errands } = this.options;
    claim.onWrite = () => signals.publish(progressTopic(claim.id));
    signals.publish(claim.id);
    if (claim.secondsQueued !== undefined) {
      store.counters.add('jobs_started', rig.device.id);
      store.counters.add('queue_wait_seconds', rig.device.id, Math.max(0, claim.secondsQueued));
    }
    this.options.log.info('Job started');
    await this.watched(async () => {
      let run: JobRun | undefined;
      let deadline: NodeJS.Timeout | undefined;
      try {
        deadline = this.limit(claim);
        const lender = errands && new Lender(errands, claim, rig.device, { backlog: store.backlog, signals });
        run = new JobRun(claim, await this.plan(), { ...this.options, lender }, this.job.signal);
        await run.run();
        this.options.log.info('Job ended');
      } catch (error) {
        await this.giveUp(claim, error);
      } finally {
        clearTimeout(deadline);
        signals.publish(claim.id);
        await run?.close();
      }
    });
  }

  /** Gives the trials that it got through. The lender runs the rest. */
  async runErrand(errand: Errand): Promise<TrialRow[]> {
    const rows: TrialRow[] = [];
    this.options.log.debug({ configs: errand.configs.length }, 'Errand started');
    try {
      await this.watched(async () => runErrand(errand, await this.plan(), { ...this.options, rows }, this.job.signal));
    } catch (error) {
      if (error instanceof DeviceUnavailable) this.options.stopper.abort(error);
      if (!(error instanceof ClaimLost || error instanceof Stopping))
        this.options.log.warn({ err: error }, 'Errand broken off');
    }
    return rows;
  }

  /** Aborts the work when the worker stops, or the claim is lost. */
  private async watched(work: () => Promise<void>): Promise<void> {
    const { store, signals, stopper } = this.options;
    const { jobId, attempt } = this.held;
    const watcher = new AbortController();
    const stop = (): void => this.job.abort(stopper.signal.reason);
    stopper.signal.addEventListener('abort', stop, { signal: watcher.signal });
    if (stopper.signal.aborted) stop();
    const isLost = async (): Promise<true | undefined> => !(await store.claims.isHeld(jobId, attempt)) || undefined;
    // Not on the job's own signals, which come with each of its trials.
    signals.until(cancelTopic(jobId), isLost, CANCEL_POLL_MS, watcher.signal).then(
      (lost) => lost && this.job.abort(new ClaimLost()),
      (error) => this.job.abort(error),
    );
    await work().finally(() => watcher.abort());
  }

  private async plan(): Promise<JobPlan> {
    const { store, rig } = this.options;
    const spec = await store.jobs.spec(this.held.jobId);
    if (!spec) throw new ClaimLost();
    const blobs = await store.blobs.find(blobIdsOf(spec), this.job.signal);
    return new JobPlan(spec, blobs, rig.device.limits);
  }

  /** Throws where the job may not run, and aborts it once its time is up. */
  private limit(claim: Claim): NodeJS.Timeout {
    const { maxJobSeconds } = this.options;
    if (claim.barrenDeaths >= MAX_BARREN_DEATHS) {
      throw new JobFault(
        'kills-workers',
        `${claim.barrenDeaths} workers in a row died on this job. It may need more memory or disk than they have.`,
      );
    }
    const fault = new JobFault(
      'too-long',
      `The job ran past the service's limit of ${maxJobSeconds} s. Give it search.maxSeconds.`,
    );
    const leftMs = Math.max(0, maxJobSeconds * 1000 - (claim.result.phasesMs?.total ?? 0));
    return setTimeout(() => this.job.abort(fault), leftMs);
  }

  /** Waits an outage out, so that neither this job nor the next is failed for it. */
  private async giveUp(claim: Claim, cause: unknown): Promise<void> {
    const leave = this.wayOut(claim, cause);
    try {
      while (!(await unlessOutage(leave().then(() => true))) && !this.options.stopper.signal.aborted) {
        await sleep(OUTAGE_POLL_MS);
      }
    } catch (error) {
      if (!(error instanceof ClaimLost)) throw error;
    }
  }

  private wayOut(claim: Claim, cause: unknown): () => Promise<void> {
    const { log, signals, stopper } = this.options;
    const handBack = (isToBlame = false): Promise<void> =>
      claim.handBack(isToBlame).then(() => signals.publish(QUEUE_TOPIC));
    if (cause instanceof ClaimLost) return async () => log.info('Job cancelled, or taken over');
    if (isLackOfRoom(cause)) {
      log.error({ err: cause }, "The job's files do not fit on this disk; handing it back");
      return async () => {
        await handBack(true);
        await pause(FULL_DISK_PAUSE_MS, stopper.signal);
      };
    }
    if (isOutage(cause)) {
      log.error({ err: cause }, 'The store is unavailable; the job goes on once it is back');
      return () => sleep(OUTAGE_POLL_MS).then(() => handBack());
    }
    if (cause instanceof Stopping || cause instanceof DeviceUnavailable) {
      stopper.abort(cause);
      log.info('Job handed back');
      return () => handBack();
    }
    if (cause instanceof InvalidJob || cause instanceof JobFault) return () => claim.fail(noticeFor(cause));
    log.error({ err: cause }, 'Job failed through a fault in wgtune');
    return () => claim.fail({ code: 'internal', message: `wgtune failed while running the job: ${messageOf(cause)}` });
  }
}
