import { GuestBlobs } from '../device/guest/blobs.js';
import type { CrashRecord } from '../device/guest/crash-record.js';
import { openGuestDevice } from '../device/guest/open-device.js';
import { type GuestEvent, PAGE_CLOSES, Responder } from '../device/guest/responder.js';
import { Pacer } from '../device/pacer.js';
import type { RunnerDevice } from '../device/runner-device.js';
import { CLOSE } from '../device/wire/channel.js';
import type { Hello } from '../device/wire/messages.js';
import { messageOf } from '../util/errors.js';
import { pause } from '../util/promises.js';
import { browserOf } from './browser-name.js';
import { watchForCrashes } from './crash-watch.js';
import { connect } from './socket.js';
import { emptyShelf, shelf } from './storage.js';
import { STATUSES, type Status, type View } from './view.js';
import { keepAwake } from './wake-lock.js';
import { startWorkerRunner } from './worker-runner.js';

const BACK_OFF_MS = { first: 250, most: 10_000 };
/** A connection that ends sooner does not reset the back-off, even if it was accepted. */
const STABLE_MS = 1000;

/** This browser's time in the pool, from Start to Stop: it keeps a device open, and a connection to the service. */
export class Membership {
  private readonly stopper = new AbortController();
  private readonly blobs = new GuestBlobs(shelf);
  private readonly pacer = new Pacer(() => this.tellPause());
  private readonly counts = { trials: 0, failed: 0, inCase: 0, planned: 0 };
  private crashes: CrashRecord | undefined;
  private responder: Responder | undefined;
  private acceptedMs = Number.POSITIVE_INFINITY;
  private backOffMs = BACK_OFF_MS.first;

  constructor(
    private readonly secret: string,
    private readonly view: View,
  ) {}

  async run(): Promise<void> {
    const { signal } = this.stopper;
    const noteVisibility = (): void => this.pacer.set('hidden', document.hidden);
    document.addEventListener('visibilitychange', noteVisibility, { signal });
    noteVisibility();
    this.tellPause();
    keepAwake(signal);
    this.view.show(STATUSES.opening);
    try {
      this.crashes = await watchForCrashes(this.secret, signal);
      const { crashes } = this;
      while (!signal.aborted) await this.withDevice((device) => this.stayConnected(device, crashes));
    } catch (error) {
      this.stop(STATUSES.noAdapter, messageOf(error));
    }
  }

  stop(status: Status = STATUSES.stopped, cause?: string): void {
    if (this.stopper.signal.aborted) return;
    this.view.show(status, cause);
    this.crashes?.excuse(true);
    this.stopper.abort();
    if (status !== STATUSES.replaced) emptyShelf();
  }

  private async withDevice(use: (device: RunnerDevice) => Promise<void>): Promise<void> {
    const { blobs, pacer } = this;
    const closing = new AbortController();
    const { signal } = closing;
    this.stopper.signal.addEventListener('abort', () => closing.abort(), { signal });
    this.view.show(STATUSES.opening);
    try {
      const cores = navigator.hardwareConcurrency || 1;
      const startRunner = () => startWorkerRunner(blobs);
      await use(await openGuestDevice({ startRunner, cores, pacer, clearBlobs: () => blobs.clear(), signal }));
    } finally {
      closing.abort();
    }
  }

  /** Ends where the device has to be opened anew. */
  private async stayConnected(device: RunnerDevice, crashes: CrashRecord): Promise<void> {
    const { blobs, pacer, view } = this;
    const { signal } = this.stopper;
    const hello = this.helloFor(device);
    view.showFact('GPU', hello.adapterName || 'Not named by the browser');
    if (!signal.aborted) view.show(STATUSES.connecting);
    for (let isUsable = true; isUsable && !signal.aborted; ) {
      const socket = connect(JSON.stringify(hello));
      const leave = (): void => socket.close(PAGE_CLOSES, 'The page was stopped.');
      signal.addEventListener('abort', leave);
      this.acceptedMs = Number.POSITIVE_INFINITY;
      this.responder = new Responder(socket, { device, blobs, crashes, pacer, onEvent: (event) => this.take(event) });
      const { code, reason } = await socket.ending;
      signal.removeEventListener('abort', leave);
      if (code === CLOSE.refused) this.stop(STATUSES.refused, reason);
      if (code === CLOSE.replaced) this.stop(STATUSES.replaced, reason);
      if (performance.now() - this.acceptedMs > STABLE_MS) this.backOffMs = BACK_OFF_MS.first;
      isUsable = await this.responder.ended;
      if (!signal.aborted) view.show(STATUSES.reconnecting, reason);
      await pause(this.backOffMs, signal);
      this.backOffMs = Math.min(BACK_OFF_MS.most, 2 * this.backOffMs);
    }
  }

  private helloFor({ info: { id: _id, name: _name, ...info } }: RunnerDevice): Hello {
    const adapterName = info.driver || `${info.vendor} ${info.architecture ?? ''}`.trim();
    return { secret: this.secret, info, adapterName, browser: browserOf(navigator.userAgent) };
  }

  private tellPause(): void {
    this.view.showPause(this.pacer.pause);
    this.responder?.sendState();
  }

  private take(event: GuestEvent): void {
    const { view, counts } = this;
    if (this.stopper.signal.aborted) return;
    if (event.type === 'outdated') this.stop(STATUSES.outdated);
    else if (event.type === 'finals' || event.type === 'audit') view.show(STATUSES[event.type]);
    else view.show(event.type === 'accepted' || event.type === 'job-ended' ? STATUSES.idle : STATUSES.trials);
    if (event.type === 'accepted') {
      this.acceptedMs = performance.now();
      view.showFact('Device', event.name);
    } else if (event.type === 'case') {
      [counts.inCase, counts.planned] = [0, event.plannedTrials];
      view.showProgress(0, counts.planned);
    } else if (event.type === 'trial') {
      view.showProgress(++counts.inCase, counts.planned);
      counts.trials++;
      counts.failed += Number(event.hasFailed);
      view.showFact(
        'Trials',
        counts.failed > 0 ? `${counts.trials}, of which ${counts.failed} failed` : `${counts.trials}`,
      );
    }
  }
}
