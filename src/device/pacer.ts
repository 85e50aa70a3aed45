import { pause, unlessAborted } from '../util/promises.js';

/** Why nothing is timed: the tab is hidden, or the device is left to cool. */
export type Pause = 'hidden' | 'cooling';

/** Keeps timed work off a device while its times would mislead. Only a browser's device ever pauses. */
export class Pacer {
  private readonly reasons = new Set<Pause>();
  private waiting: (() => void)[] = [];
  private pauses = 0;
  private resting = new AbortController();

  constructor(private readonly onChange: () => void = () => {}) {}

  get pause(): Pause | undefined {
    return this.reasons.has('hidden') ? 'hidden' : [...this.reasons][0];
  }

  set(reason: Pause, holds: boolean): void {
    if (holds === this.reasons.has(reason)) return;
    if (holds) this.reasons.add(reason);
    else this.reasons.delete(reason);
    if (holds) this.pauses++;
    if (!this.pause) for (const resume of this.waiting.splice(0)) resume();
    this.onChange();
  }

  async rest(ms: number): Promise<void> {
    this.resting = new AbortController();
    this.set('cooling', true);
    await pause(ms, this.resting.signal);
    this.set('cooling', false);
  }

  endRest(): void {
    this.resting.abort();
  }

  async whenUnpaused(signal?: AbortSignal): Promise<void> {
    while (this.pause) {
      const resumed = new Promise<void>((resume) => this.waiting.push(resume));
      await (signal ? unlessAborted(resumed, signal) : resumed);
    }
  }

  /** Takes a measurement again until no pause has begun during it. */
  async undisturbed<T>(measure: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    for (;;) {
      while (this.pause) await this.whenUnpaused(signal);
      const before = this.pauses;
      const result = await measure();
      if (this.pauses === before) return result;
    }
  }
}
