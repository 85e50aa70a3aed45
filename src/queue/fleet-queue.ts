import { randomUUID } from 'node:crypto';
import type pg from 'pg';
import type { DeviceSummary } from '../spec/results/device.js';
import { unlessOutage } from '../store/dialects/outage.js';
import type { Claim } from '../store/scheduling/claim.js';
import type { Ticket } from '../store/scheduling/claims.js';
import type { Store } from '../store/store.js';
import type { TrialRecord } from '../tuner/history.js';
import { digest } from '../util/digest.js';
import type { BatchExchange, Delivery, JobQueue, RemoteBatch } from './job-queue.js';
import { connectLanes, Lane, type Parcel } from './lane.js';

/** Each miss means that another worker got a job. After so many, the next signal or poll tries again. */
const MAX_MISSES = 16;
const KEPT_REPLY_SECONDS = 120;

/**
 * BullMQ delivers, locks and redelivers, with a lane for each model of device. It cannot share fairly among keys, so a
 * job enters its lane only once a device is free for it, in the order that the store's backlog gives.
 */
export class FleetQueue implements JobQueue {
  readonly pollMs = 2000;
  readonly batches: BatchExchange = {
    offer: async (batch) => {
      const id = `batch-${randomUUID()}`;
      await this.remoteBatches.send(id, batch);
      return id;
    },
    look: async (id) => {
      const state = (await this.remoteBatches.replyTo(id)) ?? { reply: [] };
      return typeof state === 'string' ? state : (state.reply as TrialRecord[]);
    },
    withdraw: (id) => this.remoteBatches.remove(id),
  };
  private readonly jobs: Lane<Ticket>;
  private readonly remoteBatches: Lane<RemoteBatch>;

  private constructor(
    private readonly store: Store,
    private readonly device: DeviceSummary,
    private readonly pool: pg.Pool,
    onError: (error: Error) => void,
  ) {
    const { name, driver, timer } = device;
    this.jobs = new Lane(`jobs-${digest(name)}`, pool, 0, onError);
    this.remoteBatches = new Lane(`batches-${digest([name, driver, timer])}`, pool, KEPT_REPLY_SECONDS, onError);
  }

  static async open(
    url: string,
    store: Store,
    device: DeviceSummary,
    onError: (error: Error) => void,
  ): Promise<FleetQueue> {
    const queue = new FleetQueue(store, device, await connectLanes(url), onError);
    try {
      await Promise.all([queue.jobs.open(), queue.remoteBatches.open()]);
      return queue;
    } catch (error) {
      await queue.close();
      throw error;
    }
  }

  async next(): Promise<Delivery | undefined> {
    return (await this.nextJob()) ?? (await this.nextBatch());
  }

  async close(): Promise<void> {
    await Promise.all([this.jobs.close(), this.remoteBatches.close()]);
    await this.pool.end();
  }

  private async nextJob(): Promise<Delivery | undefined> {
    const { store, device } = this;
    for (const offered: number[] = []; ; ) {
      const delivery = await this.receiveJob();
      if (delivery || offered.length === MAX_MISSES) return delivery;
      const left = offered.length === 0 ? await store.backlog.leftOn(device) : undefined;
      const job = left ?? (await store.backlog.queued(device, offered));
      if (!job) return undefined;
      const { seq, attempt } = job;
      offered.push(seq);
      if (job.device_request !== device.id) await this.jobs.send(`job-${seq}-${attempt}`, { seq, attempt });
      else {
        // No other device may have it, so there is nowhere to deliver it to.
        const claim = await store.claims.take(job, device);
        if (claim) return { claim, done: async () => {} };
      }
    }
  }

  private async receiveJob(): Promise<Delivery | undefined> {
    for (let parcel = await this.jobs.receive(); parcel; parcel = await this.jobs.receive()) {
      const { contents, isStalled, drop } = parcel;
      const claim = await this.store.claims.take(contents, this.device, isStalled).catch((error) => {
        drop();
        throw error;
      });
      if (claim) return { claim, done: this.settle.bind(this, claim, parcel) };
      await parcel.complete();
    }
    return undefined;
  }

  /** A job that could be neither ended nor handed back keeps its ticket, which will stall. */
  private async settle(claim: Claim, parcel: Parcel<Ticket>): Promise<void> {
    parcel.drop();
    const isHeld = await unlessOutage(this.store.claims.isHeld(claim.id, claim.attempt));
    if (isHeld === false) await parcel.complete();
  }

  private async nextBatch(): Promise<Delivery | undefined> {
    for (let parcel = await this.remoteBatches.receive(); parcel; parcel = await this.remoteBatches.receive()) {
      // What has killed one worker is left to its own job, which keeps count of such deaths.
      if (!parcel.isStalled) return { batch: parcel.contents, done: parcel.complete };
      await parcel.complete([]);
    }
    return undefined;
  }
}
