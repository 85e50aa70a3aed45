import { join } from 'node:path';
import type { Logger } from 'pino';
import { DeviceUnavailable } from '../../device/device.js';
import { type Channel, RemoteDevice } from '../../device/remote/index.js';
import type { Message } from '../../http/guests/host.js';
import { embeddedQueue } from '../../queue/job-queue.js';
import { QUEUE_TOPIC, type Signals } from '../../queue/signals.js';
import type { DeviceInfo } from '../../spec/results/device.js';
import type { Store } from '../../store/store.js';
import { Worker } from '../../worker/worker.js';
import { createLog } from '../log.js';
import type { Settings } from '../settings.js';
import type { FromHost } from './messages.js';

interface Parts {
  settings: Settings;
  store: Store;
  signals: Signals;
  tell(message: FromHost): void;
}

/** An ordinary worker, whose device is a browser, for as long as one connection lasts. */
export class GuestWorker {
  private readonly worker: Worker;
  private readonly log: Logger;
  private listener: ((data: Message) => void) | undefined;
  private noteClosed = (): void => {};

  constructor(
    info: DeviceInfo,
    private readonly parts: Parts,
  ) {
    const { settings, store, signals, tell } = parts;
    this.log = createLog(settings).child({ device: info.name, deviceId: info.id });
    const channel: Channel = {
      send: (data) => tell({ type: 'data', data }),
      onMessage: (listener) => {
        this.listener = listener;
      },
      close: (code, reason) => tell({ type: 'close', code, reason }),
      closed: new Promise((resolve) => {
        this.noteClosed = resolve;
      }),
    };
    // The lease stores this anew with each renewal, which is how the API learns of a pause.
    const leased = { ...info };
    const onPause = (pause: DeviceInfo['paused']): void => {
      leased.paused = pause;
    };
    this.worker = new Worker({
      info: leased,
      store,
      signals,
      log: this.log,
      // No other device is of its model, so even a fleet has nothing to deliver, and no search to share.
      openQueue: async () => embeddedQueue(store, info),
      folder: join(settings.WGTUNE_DATA_DIR, 'work', info.id),
      maxJobSeconds: settings.WGTUNE_MAX_JOB_SECONDS,
      preparesDevice: true,
      createDevice: (hooks) => {
        const device = new RemoteDevice({ ...hooks, info, channel, onPause, blobFolder: store.blobFolder });
        device.gone.addEventListener('abort', () => {
          this.log.info({ cause: device.gone.reason?.message }, 'A guest has left');
          this.worker.stop();
        });
        return device;
      },
    });
  }

  /** Never rejects. By then the job and the lease have been given back. */
  async run(): Promise<void> {
    await this.worker.run().catch((error) => {
      if (!(error instanceof DeviceUnavailable)) this.log.error({ err: error }, "A guest's worker cannot go on");
    });
    this.disconnect();
    // The worker of the guest's next connection may be waiting for the lease.
    this.parts.signals.publish(QUEUE_TOPIC);
  }

  receive(data: Message): void {
    this.listener?.(data);
  }

  disconnect(): void {
    this.noteClosed();
  }
}
