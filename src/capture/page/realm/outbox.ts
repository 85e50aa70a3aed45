import { type DataId, type DataSink, dataIdOf, type Observations } from '../../observations.js';
import { type Message, SEND } from '../messages.js';

const PIECE_BYTES = 3 * 2 ** 18;
const CHARACTERS_AT_ONCE = 2 ** 13;

/** Sends one realm's data and observations out of the browser. */
export class Outbox implements DataSink {
  private readonly realm = crypto.randomUUID();
  private readonly puts = new Map<DataId, number>();
  private readonly sources = new Map<string, number>();
  private unconfirmed = 0;
  private lastReport = '';
  private hasReleased = false;

  constructor(private readonly observed: () => Observations) {}

  async put(given: Uint8Array): Promise<DataId> {
    const bytes = given.slice();
    const id = await dataIdOf(bytes);
    const puts = this.puts.get(id) ?? 0;
    if (puts === 0) this.sendData(id, bytes);
    this.puts.set(id, puts + 1);
    return id;
  }

  release(id: DataId): void {
    const puts = this.puts.get(id) ?? 0;
    if (puts > 1) this.puts.set(id, puts - 1);
    else this.hasReleased = this.puts.delete(id) || this.hasReleased;
  }

  /** Sends what the recorder knows, if that has changed. */
  report(): void {
    const { kernels, gaps } = this.observed();
    if (kernels.length + gaps.length === 0) return;
    const reported = kernels.map((kernel) => ({ ...kernel, source: this.numberOf(kernel.source) }));
    const report = this.encode({ kind: 'report', kernels: reported, gaps, held: [...this.puts.keys()] });
    if (report !== this.lastReport) this.send(report);
    this.lastReport = report;
    this.hasReleased = false;
  }

  confirm(): void {
    this.unconfirmed--;
  }

  /** Messages that are still on their way are lost when the realm ends. */
  get isDelivered(): boolean {
    return this.unconfirmed <= 0;
  }

  private sendData(id: DataId, bytes: Uint8Array): void {
    // Only a report frees the room of released data, which this may need.
    if (this.hasReleased) this.report();
    for (let offset = 0; offset === 0 || offset < bytes.length; offset += PIECE_BYTES) {
      const base64 = base64Of(bytes.subarray(offset, offset + PIECE_BYTES));
      this.send(this.encode({ kind: 'piece', id, bytes: bytes.length, offset, base64 }));
    }
  }

  private numberOf(text: string): number {
    const number = this.sources.get(text) ?? this.sources.size;
    if (number === this.sources.size) this.send(this.encode({ kind: 'source', text }));
    this.sources.set(text, number);
    return number;
  }

  private encode(message: Message): string {
    return JSON.stringify({ ...message, realm: this.realm });
  }

  private send(message: string): void {
    this.unconfirmed++;
    Reflect.get(globalThis, SEND)(message);
  }
}

/** Browsers since 2025 have a method for this, which is many times as fast. */
function base64Of(bytes: Uint8Array & { toBase64?(): string }): string {
  if (bytes.toBase64) return bytes.toBase64();
  let text = '';
  for (let start = 0; start < bytes.length; start += CHARACTERS_AT_ONCE) {
    text += String.fromCharCode(...bytes.subarray(start, start + CHARACTERS_AT_ONCE));
  }
  return btoa(text);
}
