import type { Program } from '../../plan/program.js';
import { messageOf } from '../../util/errors.js';
import { DeviceUnavailable } from '../device.js';
import type { Pause } from '../pacer.js';
import { type Channel, CLOSE, PING_MS, SILENT_PINGS } from '../wire/channel.js';
import type { Call, ToGuest } from '../wire/messages.js';
import { type Packet, PacketReader, partsOf } from '../wire/packets.js';
import { GuestMessage, type Report, readError } from './guest-messages.js';
import { checked, parseUntrusted } from './untrusted.js';

/** Room for the most samples that one trial keeps. */
const MAX_PARTS = 4;

/** The page has closed, gone silent or broken the protocol. Its job goes on when it returns. */
export class GuestGone extends DeviceUnavailable {}

export interface LinkOptions {
  channel: Channel;
  /** Asked every few seconds. It throws where the device may not be used. */
  confirmOwnership?(): Promise<void>;
  /** Is told why the page times nothing for now, and undefined once it goes on. */
  onPause?(pause: Pause | undefined): void;
  /** Rejects where the page had no right to ask. */
  readBlob(id: string, offset: number): Promise<{ size: number; bytes: Uint8Array } | undefined>;
}

export interface Expectation<T> {
  /** Throws where the result is not what was asked for. */
  read(result: unknown, bytes: Uint8Array): T;
  onReport?(report: Report): void;
  /** The one that a compiler's complaint would be about. */
  program?: Program;
}

type Reply = Extract<GuestMessage, { type: 'reply' }>;

/** The service's end of the socket. Whatever is wrong with a guest ends the link, and nothing else. */
export class GuestLink {
  private readonly ending = new AbortController();
  private readonly packets = new PacketReader(MAX_PARTS);
  private readonly pending = new Map<
    number,
    { take(reply: Reply, bytes: Uint8Array): void; fail(why: unknown): void }
  >();
  private readonly pinger = setInterval(() => this.ping(), PING_MS).unref();
  private calls = 0;
  private silentPings = 0;
  private pause: Pause | undefined;

  constructor(private readonly options: LinkOptions) {
    options.channel.onMessage((data) => this.receive(data));
    const gone = (): void => this.end(new GuestGone('The browser has disconnected.'));
    options.channel.closed.then(gone, gone);
  }

  /** Aborts once the link has ended. */
  get signal(): AbortSignal {
    return this.ending.signal;
  }

  send(message: ToGuest, bytes?: Uint8Array): void {
    if (this.signal.aborted) return;
    const parts = [...partsOf(message, bytes)];
    try {
      for (const part of parts) this.options.channel.send(part);
    } catch (error) {
      this.end(new GuestGone(`The browser cannot be reached: ${messageOf(error)}`));
    }
  }

  call<T>(request: Call, { read, onReport, program }: Expectation<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      const take = ({ result, error, report }: Reply, bytes: Uint8Array): void => {
        if (report) onReport?.(report);
        if (error?.kind === 'unavailable') this.end(new GuestGone(`The browser lost its GPU: ${error.message}`));
        else if (error) reject(readError(error, request.method === 'runTrial', program));
        else resolve(read(result, bytes));
      };
      const call = this.calls++;
      this.pending.set(call, { take, fail: reject });
      this.send({ type: 'call', call, ...request });
    });
  }

  end(reason: unknown, code: number = CLOSE.stopping, text = 'The service has ended the connection.'): void {
    if (this.signal.aborted) return;
    this.ending.abort(reason);
    clearInterval(this.pinger);
    for (const { fail } of this.pending.values()) fail(reason);
    this.pending.clear();
    this.options.channel.close(code, text);
  }

  private receive(data: string | Uint8Array): void {
    if (this.signal.aborted) return;
    this.silentPings = 0;
    try {
      const packet = this.packets.read(data);
      if (packet) this.take(packet);
    } catch (error) {
      this.expel(error);
    }
  }

  private take({ json, bytes }: Packet): void {
    const message = checked(GuestMessage, parseUntrusted(json), 'message');
    if (message.type === 'reply') {
      const waiting = this.pending.get(message.call);
      if (!waiting) throw new Error('The page answered a call that was not made.');
      waiting.take(message, bytes);
      this.pending.delete(message.call);
    } else if (message.type === 'read') {
      this.options.readBlob(message.id, message.offset).then(
        (chunk) => this.send({ type: 'chunk', read: message.read, size: chunk?.size }, chunk?.bytes),
        (error) => this.expel(error),
      );
    } else if (message.pause !== this.pause) {
      this.pause = message.pause;
      this.options.onPause?.(message.pause);
    }
  }

  private expel(error: unknown): void {
    const reason = new GuestGone(`The browser broke the protocol. ${messageOf(error)}`);
    this.end(reason, CLOSE.tooMuch, 'The page sent something that was not asked of it.');
  }

  /** Counts pings rather than time, so that a stall of this process is not held against the page. */
  private ping(): void {
    if (++this.silentPings > SILENT_PINGS) this.end(new GuestGone('The browser has stopped answering.'));
    else this.send({ type: 'ping' });
    this.options.confirmOwnership?.().catch((error) => this.end(error));
  }
}
