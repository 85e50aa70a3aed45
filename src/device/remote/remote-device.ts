import { Type } from '@sinclair/typebox';
import type { DeviceInfo } from '../../spec/results/device.js';
import type { Notice } from '../../spec/results/job.js';
import { emptyReport } from '../../timing/clock-guard.js';
import type { CaseSession, CaseSetup, Device, DevicePhase, JobSession, Meter } from '../device.js';
import { TOO_MANY_HANGS } from '../hang-limiter.js';
import { COMPILES_PER_RUNNER } from '../runners/runner-pool.js';
import { CLOSE } from '../wire/channel.js';
import { PROTOCOL_VERSION } from '../wire/messages.js';
import { CaseBlobs } from './case-blobs.js';
import { GuestGone, GuestLink, type LinkOptions } from './guest-link.js';
import { MAX_GUEST_RUNNERS, type Report } from './guest-messages.js';
import { RemoteCaseSession } from './remote-case.js';
import { checked } from './untrusted.js';

/** A page that takes longer to put a job away is stuck, and must not hold up a cancel or a shutdown. */
const CLOSING_MS = 30_000;

const Prepared = Type.Object({ runnerCount: Type.Integer({ minimum: 1, maximum: MAX_GUEST_RUNNERS }) });

export interface RemoteDeviceOptions extends Omit<LinkOptions, 'readBlob'> {
  info: DeviceInfo;
  /** Has each of a job's blobs as a file that is named by its id. */
  blobFolder: string;
  /** For the outputs that the page is asked for. It is removed after each case. */
  scratchFolder: string;
}

interface Guest extends RemoteDeviceOptions {
  link: GuestLink;
  runnerCount: number;
  /** Those of the case that is open. */
  blobs?: CaseBlobs;
}

/** A browser, as a device for the tuner. All that needs quick turns runs in its page. */
export class RemoteDevice implements Device {
  readonly info: DeviceInfo;
  private readonly guest: Guest;

  constructor(options: RemoteDeviceOptions) {
    this.info = options.info;
    const link = new GuestLink({ ...options, readBlob: async (id, offset) => this.guest.blobs?.read(id, offset) });
    this.guest = { ...options, link, runnerCount: 1 };
  }

  /** Known once it is prepared. */
  get runnerCount(): number {
    return this.guest.runnerCount;
  }

  /** Aborts, with the reason, once the guest is gone. */
  get gone(): AbortSignal {
    return this.guest.link.signal;
  }

  /** Tells the page that it is accepted, and resolves once its device is ready. */
  async prepare(): Promise<void> {
    const { link } = this.guest;
    const argument = { name: this.info.name, version: PROTOCOL_VERSION };
    const read = (result: unknown): number => checked(Prepared, result, 'preparation').runnerCount;
    this.guest.runnerCount = await link.call({ method: 'prepare', argument }, { read }).catch((error) => {
      link.end(new GuestGone(`The browser cannot be prepared. ${error.message}`));
      throw link.signal.reason;
    });
  }

  openJob(meter: Meter, signal: AbortSignal): JobSession {
    return new RemoteJobSession(this.guest, meter, signal);
  }

  /** Closes the channel too, unless that has been closed with another code. */
  close(): void {
    this.guest.link.end(new GuestGone('The device is being closed.'), CLOSE.stopping);
  }
}

class RemoteJobSession implements JobSession {
  drift = emptyReport();
  seesInterruptions = false;
  refusal: Notice | undefined;
  private readonly abortInPage = (): void => this.guest.link.send({ type: 'abortJob' });

  constructor(
    private readonly guest: Guest,
    private readonly meter: Meter,
    private readonly signal: AbortSignal,
  ) {
    guest.link.send({ type: 'openJob' });
    signal.addEventListener('abort', this.abortInPage);
  }

  async openCase(setup: CaseSetup): Promise<CaseSession> {
    const { guest, signal } = this;
    for (const each of [signal, guest.link.signal]) each.throwIfAborted();
    guest.blobs = new CaseBlobs(guest.blobFolder, setup.dataset);
    return new RemoteCaseSession(setup, {
      link: guest.link,
      blobs: guest.blobs,
      scratchFolder: guest.scratchFolder,
      parallelism: guest.runnerCount * COMPILES_PER_RUNNER,
      signal,
      refusesNewConfigs: () => this.refusal !== undefined,
      onReport: (report) => this.take(report),
      onClose: () => {
        guest.blobs = undefined;
      },
    });
  }

  /** Never rejects: a job that has ended stays so, whatever becomes of the page. */
  async close(): Promise<void> {
    const { link } = this.guest;
    this.signal.removeEventListener('abort', this.abortInPage);
    const deadline = setTimeout(() => link.end(new GuestGone('The browser does not end its job.')), CLOSING_MS);
    await link.call({ method: 'closeJob', argument: undefined }, { read: () => {} }).catch(() => {});
    clearTimeout(deadline);
  }

  private take({ phasesMs, timers, compiles, drift, seesInterruptions, refusesNewConfigs }: Report): void {
    const { meter } = this;
    for (const [phase, ms] of Object.entries(phasesMs)) meter.addPhase(phase as DevicePhase, ms);
    for (const [timer, { ms, runs }] of Object.entries(timers)) meter.addRuns(timer, ms, runs);
    for (let compile = 0; compile < compiles; compile++) meter.addCompile();
    [this.drift, this.seesInterruptions] = [drift, seesInterruptions];
    if (refusesNewConfigs) this.refusal = TOO_MANY_HANGS;
  }
}
