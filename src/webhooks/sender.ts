import { setMaxListeners } from 'node:events';
import { Semaphore } from 'async-mutex';
import type { Logger } from 'pino';
import type { Delivery, Outbox } from '../store/jobs/outbox.js';
import { pause } from '../util/promises.js';
import type { WebhookHosts } from './hosts.js';
import { post } from './post.js';
import { signedHeaders } from './signature.js';

export interface Pace {
  pollMs: number;
  timeoutMs: number;
  /** How long a claim keeps others off. Well over the timeout, so it runs out only where its process has died. */
  leaseMs: number;
  /** After each failed attempt. The attempt after the last of these is the last. */
  backOffMs: readonly number[];
}

const PACE: Pace = {
  pollMs: 250,
  timeoutMs: 10_000,
  leaseMs: 30_000,
  backOffMs: [1, 5, 30, 120, 600, 1800, 3600, 10_800, 21_600, 43_200].map((seconds) => seconds * 1000),
};
/** Spreads the retries of webhooks that failed together. */
const JITTER = 0.2;
/** A receiver that never answers uses up only its own share. */
const PARALLEL_DELIVERIES = 512;
const PER_RECEIVER = 64;
const STORE_RETRY_MS = 5000;
const GONE = 410;

export interface SenderOptions {
  outbox: Outbox;
  hosts: WebhookHosts;
  key: Buffer;
  log: Logger;
  pace?: Pace;
}

/** Delivers what is in the outbox, at least once, from its construction until `stop`. */
export class WebhookSender {
  private readonly stopper = new AbortController();
  private readonly slots = new Semaphore(PARALLEL_DELIVERIES);
  /** How many deliveries are under way to each receiver, by how its URLs start. */
  private readonly underWay = new Map<string, number>();
  private readonly pace: Pace;
  private readonly running: Promise<void>;

  constructor(private readonly options: SenderOptions) {
    this.pace = options.pace ?? PACE;
    setMaxListeners(0, this.stopper.signal);
    this.running = this.run();
  }

  /** Attempts under way are broken off, and are due again at once. */
  async stop(): Promise<void> {
    this.stopper.abort();
    await this.running;
    await this.slots.waitForUnlock(PARALLEL_DELIVERIES);
  }

  private async run(): Promise<void> {
    const { outbox, log } = this.options;
    const { signal } = this.stopper;
    while (!signal.aborted) {
      try {
        const busy = [...this.underWay].flatMap(([receiver, count]) => (count >= PER_RECEIVER ? receiver : []));
        const delivery = await outbox.claim(this.pace.leaseMs, busy);
        if (delivery) await this.begin(delivery);
        else await pause(this.pace.pollMs, signal);
      } catch (error) {
        log.error({ err: error }, 'Could not read the webhook outbox');
        await pause(STORE_RETRY_MS, signal);
      }
    }
  }

  /** Resolves once there is room for another, so that no claim runs out while it waits for its turn. */
  private async begin(delivery: Delivery): Promise<void> {
    const log = this.options.log.child({ jobId: delivery.jobId, reqId: delivery.requestId, attempt: delivery.attempt });
    const [, release] = await this.slots.acquire();
    const receiver = /^[^/]*\/\/[^/?#]*.?/.exec(delivery.url)?.[0] ?? delivery.url;
    this.count(receiver, 1);
    this.deliver(delivery, log)
      .catch((error) => log.error({ err: error }, 'Could not store the outcome of a webhook'))
      .finally(() => {
        this.count(receiver, -1);
        release();
      });
    await this.slots.waitForUnlock();
  }

  private count(receiver: string, change: number): void {
    const count = (this.underWay.get(receiver) ?? 0) + change;
    if (count > 0) this.underWay.set(receiver, count);
    else this.underWay.delete(receiver);
  }

  private async deliver(delivery: Delivery, log: Logger): Promise<void> {
    const { outbox, hosts, key } = this.options;
    const { signal } = this.stopper;
    const { jobId, url, body, attempt } = delivery;
    const refusal = hosts.refusal(url);
    if (refusal) {
      log.warn({ refusal }, 'Webhook dropped');
      return outbox.remove(delivery);
    }
    const headers = signedHeaders(key, `msg_${jobId}`, body);
    const outcome = await post({ url, headers, body, timeoutMs: this.pace.timeoutMs }, signal);
    // A path can hold a token too, so only the origin is logged.
    const facts = { origin: new URL(url).origin, ...outcome };
    const status = 'status' in outcome ? outcome.status : undefined;
    if (status !== undefined && status >= 200 && status < 300) {
      log.info(facts, 'Webhook delivered');
      return outbox.remove(delivery);
    }
    if (status === undefined && signal.aborted) return outbox.postpone(delivery, 0);
    const backOffMs = status === GONE ? undefined : this.pace.backOffMs[attempt - 1];
    if (backOffMs === undefined) {
      log.error(facts, 'Webhook given up');
      return outbox.remove(delivery);
    }
    const retryInMs = Math.round(backOffMs * (1 + JITTER * Math.random()));
    log.warn({ ...facts, retryInMs }, 'Webhook failed');
    await outbox.postpone(delivery, retryInMs);
  }
}
