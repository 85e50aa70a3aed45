import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import { type Device, DeviceUnavailable } from '../device/device.js';
import { blobIdsOf } from '../plan/buffers/buffers.js';
import { JobPlan } from '../plan/job/job-plan.js';
import type { BatchExchange, RemoteBatch } from '../queue/job-queue.js';
import { cancelTopic, progressTopic, QUEUE_TOPIC, type Signals } from '../queue/signals.js';
import { JobFault, noticeFor, tooLong } from '../spec/faults.js';
import { InvalidJob } from '../spec/invalid.js';
import { isOutage, unlessOutage } from '../store/dialects/outage.js';
import { type Claim, ClaimLost } from '../store/scheduling/claim.js';
import type { Store } from '../store/store.js';
import type { TrialRecord } from '../tuner/history.js';
import type { Tuned, TuneOptions } from '../tuner/options.js';
import { tune } from '../tuner/tune.js';
import { isLackOfRoom, messageOf } from '../util/errors.js';
import { pause } from '../util/promises.js';
import { distributedSweep } from './distribute/distributed-sweep.js';
import { Peers } from './distribute/peers.js';
import { runRemoteBatch } from './distribute/run-batch.js';
import { storedHistory } from './stored-history.js';

/** Matters only where no signal comes, as for a worker that was started apart from the API. */
const CANCEL_POLL_MS = 400;
const OUTAGE_POLL_MS = 500;
/** Leaves the job to other hosts, and the operator time to make room. */
const FULL_DISK_PAUSE_MS = 30_000;

/** A job that has taken down so many workers in a row is the cause, and would hold the queue for ever. */
const MAX_BARREN_DEATHS = 5;

export class Stopping extends Error {}

export interface AttemptOptions {
  device: Device;
  store: Store;
  signals: Signals;
  batches?: BatchExchange;
  /** Where the device writes blobs. */
  scratchFolder: string;
  maxJobSeconds: number;
  /** Aborts when the worker is to stop. */
  stopper: AbortController;
  log: Logger;
}

/** A worker's time with one job, or with a remote batch of one: stops when it should, and leaves the job in order. */
export class JobAttempt {
  private readonly job = new AbortController();

  constructor(
    private readonly options: AttemptOptions,
    private readonly held: { jobId: string; attempt: number },
  ) {}

  async runJob(claim: Claim): Promise<void> {
    const { store, signals, device, log } = this.options;
    signals.publish(claim.id);
    if (claim.secondsQueued !== undefined) {
      store.counters.add('jobs_started', device.info.id);
      store.counters.add('queue_wait_seconds', device.info.id, Math.max(0, claim.secondsQueued));
    }
    log.info('Job started');
    await this.watched(async () => {
      let deadline: NodeJS.Timeout | undefined;
      try {
        deadline = this.limit(claim);
        const finish = (tuned: Tuned): Promise<void> => this.finish(claim, tuned);
        await tune(await this.plan(), { ...this.optionsFor(claim), finish }, this.job.signal);
      } catch (error) {
        await this.giveUp(claim, error);
        signals.publish(claim.id);
      } finally {
        clearTimeout(deadline);
      }
    });
  }

  /** Gives the trials that it got through. The worker that has the job runs the rest. */
  async runBatch(batch: RemoteBatch): Promise<TrialRecord[]> {
    const { device, store, stopper, log } = this.options;
    const records: TrialRecord[] = [];
    const options = {
      ...this.metrics,
      device,
      history: storedHistory(store, batch.jobId),
      onRecord: (record: TrialRecord) => records.push(record),
    };
    log.debug({ configs: batch.configs.length }, 'Remote batch started');
    try {
      await this.watched(async () => runRemoteBatch(batch, await this.plan(), options, this.job.signal));
    } catch (error) {
      if (error instanceof DeviceUnavailable) stopper.abort(error);
      if (!(error instanceof ClaimLost || error instanceof Stopping))
        log.warn({ err: error }, 'Remote batch broken off');
    }
    return records;
  }

  /** A proof that a config is wrong holds on every device, so a guest's word neither makes nor withdraws one. */
  private get isTrusted(): boolean {
    return !this.options.device.info.invitation;
  }

  private get metrics(): Pick<TuneOptions, 'onTrial' | 'onPhase'> {
    const { counters } = this.options.store;
    return {
      onTrial: ({ status }) => counters.add('trials', status),
      onPhase: (phase, ms) => counters.add('phase_seconds', phase, ms / 1000),
    };
  }

  private optionsFor(claim: Claim): TuneOptions {
    const { device, store, signals, batches, scratchFolder } = this.options;
    const peers = batches && new Peers(batches, claim, device.info, { backlog: store.backlog, signals });
    const trusted = (records: readonly TrialRecord[]): readonly TrialRecord[] =>
      this.isTrusted ? records : records.map((record) => ({ ...record, wrong: undefined }));
    return {
      ...this.metrics,
      device,
      history: {
        ...storedHistory(store, claim.id),
        earlierAttempt: async () => ({ result: claim.result, records: await claim.storedTrials() }),
      },
      save: (records, result) =>
        claim.record(trusted(records), result).then(() => signals.publish(progressTopic(claim.id))),
      keepBlob: (id) => store.blobs.adopt(join(scratchFolder, id)),
      distribute: peers && ((search) => distributedSweep(search, peers)),
    };
  }

  private async finish(claim: Claim, { result, outputs, winners }: Tuned): Promise<void> {
    const { store, signals, log } = this.options;
    await store.counters.flush();
    await claim.finish(result, {
      outputs,
      winners: winners.map((winner) => ({ jobId: claim.id, ...winner })),
      isTrusted: this.isTrusted,
    });
    log.info('Job ended');
    signals.publish(claim.id);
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
    const { store, device } = this.options;
    const spec = await store.jobs.spec(this.held.jobId);
    if (!spec) throw new ClaimLost();
    const blobs = await store.blobs.find(blobIdsOf(spec), this.job.signal);
    return new JobPlan(spec, blobs, device.info.limits);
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
    const leftMs = Math.max(0, maxJobSeconds * 1000 - (claim.result.phasesMs?.total ?? 0));
    return setTimeout(() => this.job.abort(tooLong(maxJobSeconds)), leftMs);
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
