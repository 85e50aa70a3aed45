// The process that hosts one guest's worker at a time. The API relays the guest's socket to it.
import { Signals } from '../../queue/signals.js';
import { openStore } from '../../store/store.js';
import { readSettings } from '../settings.js';
import { GuestWorker } from './guest-worker.js';
import { type FromHost, signalsOver, type ToHost } from './messages.js';

const settings = readSettings();
const signals = new Signals();
const store = await openStore(settings.WGTUNE_DATA_DIR, 'worker', settings.WGTUNE_DATABASE_URL);
let worker: GuestWorker | undefined;
let running = Promise.resolve();

function tell(message: FromHost): void {
  if (process.connected) process.send?.(message, () => {});
}

async function stop(): Promise<void> {
  worker?.disconnect();
  await running;
  await store.close();
  process.exit();
}

// Node keeps the messages that come before the first listener.
process.on('message', (message: ToHost) => {
  if (message.type === 'data') worker?.receive(message.data);
  else if (message.type === 'disconnect') worker?.disconnect();
  else if (message.type === 'connect') {
    worker = new GuestWorker(message.info, { settings, store, signals, tell });
    running = worker.run().then(() => tell({ type: 'free' }));
  }
});
signals.link(signalsOver(process));
// The channel closes when the API asks for a stop, and also when it is killed.
for (const event of ['disconnect', 'SIGINT', 'SIGTERM']) process.on(event, stop);
if (!process.connected) await stop();
