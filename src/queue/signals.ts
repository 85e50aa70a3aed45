import { EventEmitter } from 'node:events';

/** Published when a job joins the queue. A job's own id is published when it changes. */
export const QUEUE_TOPIC = 'queue';

/** Published when a job is cancelled or removed. */
export function cancelTopic(jobId: string): string {
  return `cancel:${jobId}`;
}

/** Published when an invitation is withdrawn, or its link is opened. */
export function invitationTopic(id: string): string {
  return `invitation:${id}`;
}

const PROGRESS = 'progress:';

/** Published with each write to a running job. It wakes those who wait on the job's own id, but on this host only. */
export function progressTopic(jobId: string): string {
  return PROGRESS + jobId;
}

export function isProgress(topic: string): boolean {
  return topic.startsWith(PROGRESS);
}

/** Either end of the channel between a parent and a child process, or the way to other hosts. */
export interface Channel {
  readonly connected: boolean;
  send?(topic: string, done: () => void): unknown;
  on(event: 'message', listener: (topic: unknown) => void): unknown;
  once(event: 'disconnect', listener: () => void): unknown;
}

/** Hints that the store has changed. They only shorten waits: whoever listens also polls, so none has to arrive. */
export class Signals {
  private readonly emitter = new EventEmitter().setMaxListeners(0);
  private readonly channels = new Set<Channel>();

  link(channel: Channel): void {
    this.channels.add(channel);
    channel.on('message', (topic) => this.publish(String(topic), channel));
    channel.once('disconnect', () => this.channels.delete(channel));
  }

  publish(topic: string, origin?: Channel): void {
    this.emitter.emit(`topic ${isProgress(topic) ? topic.slice(PROGRESS.length) : topic}`);
    for (const channel of this.channels) if (channel !== origin && channel.connected) channel.send?.(topic, () => {});
  }

  /** Calls `look` now, on each signal and every `intervalMs`, until it finds something or `stop` aborts. */
  async until<T>(
    topic: string,
    look: () => Promise<T | undefined>,
    intervalMs: number,
    stop: AbortSignal,
  ): Promise<T | undefined> {
    let wake = (): void => {};
    const onSignal = (): void => wake();
    this.emitter.on(`topic ${topic}`, onSignal);
    stop.addEventListener('abort', onSignal);
    const timer = setInterval(onSignal, intervalMs);
    try {
      while (!stop.aborted) {
        // Made before looking, so that a signal during the look is not missed.
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        const found = await look();
        if (found !== undefined) return found;
        await woken;
      }
      return undefined;
    } finally {
      clearInterval(timer);
      stop.removeEventListener('abort', onSignal);
      this.emitter.off(`topic ${topic}`, onSignal);
    }
  }
}
