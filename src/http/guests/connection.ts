import type { WebSocket } from '@fastify/websocket';
import { CLOSE, MAX_MESSAGES_PER_SECOND } from '../../device/remote/index.js';
import type { GuestSocket, HostedGuest, Message } from './host.js';

/** Messages that a stall has held up arrive all at once. */
const BURST_SECONDS = 2;
/** Past these the socket is not read: what the worker has yet to take, and what the page has yet to. */
const PAUSE_BYTES = { toWorker: 4 * 2 ** 20, toPage: 32 * 2 ** 20 };
const MAX_UNREAD_BYTES = 256 * 2 ** 20;
/** A peer that does not answer a close is not waited for. */
const CLOSING_MS = 1000;
/** WebSocket's own limit. */
const REASON_BYTES = 123;

/** One page's socket: bounds what it sends, and relays all but its first message. */
export class GuestConnection implements GuestSocket {
  private readonly ending = new AbortController();
  private allowance = { messages: MAX_MESSAGES_PER_SECOND * BURST_SECONDS, atMs: performance.now() };
  private bytesToWorker = 0;
  private receiver: ((data: Message) => void) | undefined;

  constructor(
    private readonly socket: WebSocket,
    onFirstMessage: (data: Message) => void,
  ) {
    this.receiver = (data) => {
      this.receiver = undefined;
      onFirstMessage(data);
    };
    socket.on('message', (data: Buffer, isBinary) => this.receive(isBinary ? data : data.toString()));
    socket.on('close', () => this.ending.abort());
  }

  /** Aborts once either side has closed it. */
  get ended(): AbortSignal {
    return this.ending.signal;
  }

  relayTo(guest: HostedGuest): void {
    this.ended.addEventListener('abort', () => guest.disconnect());
    this.receiver = (data) => {
      this.bytesToWorker += data.length;
      guest.deliver(data, () => {
        this.bytesToWorker -= data.length;
        this.regulate();
      });
      this.regulate();
    };
  }

  send(data: Message): void {
    if (this.ended.aborted) return;
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES)
      this.close(CLOSE.tooMuch, 'The page does not read its messages.');
    else this.socket.send(data, () => this.regulate());
    this.regulate();
  }

  close(code: number, reason: string): void {
    if (this.ended.aborted) return;
    this.ending.abort();
    this.socket.resume();
    this.socket.close(code, Buffer.byteLength(reason) > REASON_BYTES ? '' : reason);
    setTimeout(() => this.socket.terminate(), CLOSING_MS).unref();
  }

  private receive(data: Message): void {
    if (this.ended.aborted) return;
    const atMs = performance.now();
    const earned = ((atMs - this.allowance.atMs) / 1000) * MAX_MESSAGES_PER_SECOND;
    const messages = Math.min(this.allowance.messages + earned, MAX_MESSAGES_PER_SECOND * BURST_SECONDS) - 1;
    this.allowance = { messages, atMs };
    if (messages < 0) this.close(CLOSE.tooMuch, `A page may send ${MAX_MESSAGES_PER_SECOND} messages a second.`);
    else if (this.receiver) this.receiver(data);
    else this.close(CLOSE.tooMuch, 'The page spoke again before it was accepted.');
  }

  private regulate(): void {
    if (this.ended.aborted) return;
    const isBehind = this.bytesToWorker > PAUSE_BYTES.toWorker || this.socket.bufferedAmount > PAUSE_BYTES.toPage;
    if (isBehind) this.socket.pause();
    else if (this.socket.isPaused) this.socket.resume();
  }
}
