import { type Channel, MAX_MESSAGES_PER_SECOND } from '../wire/channel.js';
import type { FromGuest } from '../wire/messages.js';
import { partsOf } from '../wire/packets.js';

const WINDOW_MS = 100;
/** The rest of the service's limit is for messages that the network held up, and then delivers at once. */
const PER_WINDOW = ((MAX_MESSAGES_PER_SECOND / 4) * WINDOW_MS) / 1000;

/** Sends a page's messages in order, and never faster than the service allows. */
export class Outbox {
  private readonly waiting: Uint8Array[] = [];
  private windowEndMs = 0;
  private sent = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly channel: Pick<Channel, 'send'>) {}

  send(message: FromGuest, bytes?: Uint8Array): void {
    this.waiting.push(...partsOf(message, bytes));
    this.flush();
  }

  private flush(): void {
    clearTimeout(this.timer);
    const nowMs = performance.now();
    if (nowMs >= this.windowEndMs) [this.windowEndMs, this.sent] = [nowMs + WINDOW_MS, 0];
    for (const part of this.waiting.splice(0, PER_WINDOW - this.sent)) {
      this.sent++;
      this.channel.send(part);
    }
    if (this.waiting.length > 0) this.timer = setTimeout(() => this.flush(), this.windowEndMs - nowMs);
  }
}
