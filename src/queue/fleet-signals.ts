import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { connectionConfig } from '../store/dialects/postgres.js';
import { pause } from '../util/promises.js';
import { type Channel, isProgress, QUEUE_TOPIC } from './signals.js';

/** PostgreSQL commits one notifying transaction at a time, so signals are gathered. */
const GATHER_MS = 50;
const RECONNECT_MS = 1000;
/** A payload may have 8000 bytes. */
const TOPICS_PER_NOTICE = 100;

/** Apart, so that workers are not told of each other's jobs. */
const CHANNELS = { queue: 'wgtune_queue', jobs: 'wgtune_jobs' };
export type Interest = keyof typeof CHANNELS;

/** Carries signals between hosts, by LISTEN and NOTIFY. Those that meet an outage are lost, which polling covers. */
export class FleetSignals extends EventEmitter implements Channel {
  readonly connected = true;
  private readonly sender = randomUUID();
  private readonly stopper = new AbortController();
  private readonly unsent = new Set<string>();
  private readonly running: Promise<void>;
  private client: pg.Client | undefined;
  private isSending = false;

  constructor(url: string, interests: readonly Interest[]) {
    super();
    this.running = this.stayConnected(url, interests);
  }

  send(topic: string): void {
    // A NOTIFY wakes every listener's server process, whatever its channel, which is too dear for each trial.
    if (isProgress(topic)) return;
    this.unsent.add(topic);
    if (!this.isSending) void this.sendAll();
  }

  async close(): Promise<void> {
    this.stopper.abort();
    await this.running;
  }

  private async sendAll(): Promise<void> {
    this.isSending = true;
    while (this.unsent.size > 0) {
      if (this.unsent.delete(QUEUE_TOPIC)) await this.notify(CHANNELS.queue, [QUEUE_TOPIC]);
      const topics = [...this.unsent].filter((topic) => topic !== QUEUE_TOPIC).slice(0, TOPICS_PER_NOTICE);
      for (const topic of topics) this.unsent.delete(topic);
      if (topics.length > 0) await this.notify(CHANNELS.jobs, topics);
      await sleep(GATHER_MS);
    }
    this.isSending = false;
  }

  private async notify(channel: string, topics: string[]): Promise<void> {
    const { client } = this;
    const payload = [this.sender, ...topics].join(' ');
    await client?.query('select pg_notify($1, $2)', [channel, payload]).catch((error) => client.emit('error', error));
  }

  private async stayConnected(url: string, interests: readonly Interest[]): Promise<void> {
    const { signal } = this.stopper;
    while (!signal.aborted) {
      const client = new pg.Client(connectionConfig(url)).on('error', () => {});
      client.on('notification', ({ payload = '' }) => {
        const [sender, ...topics] = payload.split(' ');
        if (sender !== this.sender) for (const topic of topics) this.emit('message', topic);
      });
      try {
        await client.connect();
        for (const interest of interests) await client.query(`listen ${CHANNELS[interest]}`);
        this.client = client;
        await once(client, 'end', { signal });
      } catch {
        // The store reports the outage.
      }
      this.client = undefined;
      await client.end();
      await pause(RECONNECT_MS, signal);
    }
  }
}
