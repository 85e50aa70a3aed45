import { DeviceUnavailable } from '../device.js';
import type { Pacer } from '../pacer.js';
import type { RunnerDevice } from '../runner-device.js';
import { type Channel, PING_MS, SILENT_PINGS } from '../wire/channel.js';
import { type Call, PROTOCOL_VERSION, type ToGuest } from '../wire/messages.js';
import { PacketReader } from '../wire/packets.js';
import type { GuestBlobs, ReadChunk } from './blobs.js';
import type { CrashRecord } from './crash-record.js';
import { GuestJob } from './guest-job.js';
import { Outbox } from './outbox.js';
import { wireError } from './wire-forms.js';

/** The code with which the page itself ends a connection. */
export const PAGE_CLOSES = 1000;

export type GuestEvent =
  | { type: 'accepted'; name: string }
  | { type: 'outdated' | 'job-started' | 'job-ended' | 'finals' | 'audit' }
  | { type: 'case'; plannedTrials: number }
  | { type: 'trial'; hasFailed: boolean };

/** What lasts from one connection to the next. */
export interface Guest {
  device: RunnerDevice;
  blobs: GuestBlobs;
  crashes: CrashRecord;
  pacer: Pacer;
  onEvent(event: GuestEvent): void;
}

type Chunk = Awaited<ReturnType<ReadChunk>>;

/** The page's end of one connection, after its hello. */
export class Responder {
  /** Resolves once the connection has closed and the device is free. False where the device is of no more use. */
  readonly ended: Promise<boolean>;
  private readonly outbox: Outbox;
  private readonly packets = new PacketReader();
  private readonly reads = new Map<number, (chunk?: Chunk) => void>();
  /** Sessions open and close in the order of the messages. Calls only start in it. */
  private inOrder: Promise<unknown> = Promise.resolve();
  private job: GuestJob | undefined;
  private lastRead = 0;
  private silentPings = 0;
  private isClosed = false;
  private isUsable = true;

  constructor(
    private readonly channel: Channel,
    private readonly guest: Guest,
  ) {
    this.outbox = new Outbox(channel);
    guest.blobs.readChunk = (id, offset) => this.readChunk(id, offset);
    channel.onMessage((data) => this.receive(data));
    const watch = setInterval(() => {
      if (++this.silentPings > SILENT_PINGS) channel.close(PAGE_CLOSES, 'The service is silent.');
    }, PING_MS);
    this.ended = channel.closed.then(async () => {
      clearInterval(watch);
      this.isClosed = true;
      for (const settle of this.reads.values()) settle();
      this.job?.abort();
      await this.enqueue(() => this.closeJob());
      return this.isUsable;
    });
  }

  sendState(): void {
    this.outbox.send({ type: 'state', pause: this.guest.pacer.pause });
  }

  private receive(data: string | Uint8Array): void {
    this.silentPings = 0;
    const packet = this.isClosed ? undefined : this.packets.read(data);
    if (!packet) return;
    const message: ToGuest = JSON.parse(packet.json);
    if (message.type === 'ping') this.sendState();
    else if (message.type !== 'chunk') void this.enqueue(() => (this.isClosed ? undefined : this.take(message)));
    else {
      const { read, size } = message;
      this.reads.get(read)?.(size === undefined ? undefined : { size, bytes: packet.bytes });
    }
  }

  private enqueue(step: () => unknown): Promise<unknown> {
    this.inOrder = this.inOrder.then(step).catch(() => {
      this.isUsable = false;
      this.channel.close(PAGE_CLOSES, 'The device has failed.');
    });
    return this.inOrder;
  }

  private take(message: ToGuest): unknown {
    const { job, guest } = this;
    switch (message.type) {
      case 'openJob':
        this.job = new GuestJob(guest.device, guest.crashes);
        return guest.onEvent({ type: 'job-started' });
      case 'abortJob':
        return job?.abort();
      case 'openCase':
        guest.onEvent({ type: 'case', plannedTrials: message.setup.plannedTrials });
        return job?.openCase(message.setup);
      case 'abortCase':
        return job?.abortCase();
      case 'closeCase':
        return job?.closeCase();
      case 'precompile':
        return job?.precompile(message.configs, message.unwanted);
      case 'unwanted':
        return job?.unwant(message.unwanted);
      case 'call': {
        const replied = this.reply(message.call, message);
        return message.method === 'closeJob' ? replied : undefined;
      }
      default:
        return undefined;
    }
  }

  private async reply(call: number, request: Call): Promise<void> {
    const { job, outbox } = this;
    try {
      const result = await this.answer(request);
      if (result instanceof Uint8Array) outbox.send({ type: 'reply', call }, result);
      else outbox.send({ type: 'reply', call, result, report: job?.takeReport() });
    } catch (error) {
      if (error instanceof DeviceUnavailable) this.isUsable = false;
      outbox.send({ type: 'reply', call, error: wireError(error), report: job?.takeReport() });
    }
  }

  private async answer(call: Call): Promise<unknown> {
    const { device, blobs, onEvent } = this.guest;
    if (call.method === 'closeJob') return this.closeJob();
    if (call.method === 'readOutput') return blobs.outputChunk(call.argument.id, call.argument.offset);
    if (call.method === 'prepare') {
      const { name, version } = call.argument;
      onEvent(version === PROTOCOL_VERSION ? { type: 'accepted', name } : { type: 'outdated' });
      if (version !== PROTOCOL_VERSION) throw new Error('Its page is of another release of wgtune.');
      this.sendState();
      return { runnerCount: device.runnerCount };
    }
    if (call.method === 'audit') onEvent({ type: 'audit' });
    if (call.method === 'retime') onEvent({ type: 'finals' });
    const result = await this.job?.call(call);
    if (call.method === 'runTrial' && result) onEvent({ type: 'trial', hasFailed: 'fault' in (result as object) });
    return result;
  }

  private async closeJob(): Promise<void> {
    const { job } = this;
    this.job = undefined;
    await job?.close();
    if (job) this.guest.onEvent({ type: 'job-ended' });
  }

  private readChunk(id: string, offset: number): Promise<Chunk> {
    const read = ++this.lastRead;
    return new Promise((resolve, reject) => {
      const settle = (chunk?: Chunk): void => {
        this.reads.delete(read);
        if (chunk) resolve(chunk);
        else reject(new Error(`The data ${id} could not be fetched.`));
      };
      this.reads.set(read, settle);
      if (this.isClosed) settle();
      else this.outbox.send({ type: 'read', read, id, offset });
    });
  }
}
