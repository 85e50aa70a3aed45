import closeWithGrace from 'close-with-grace';
import { type Running, startService, startWorkers } from '../service/service.js';
import { readSettings } from '../service/settings.js';
import { say } from './terminal.js';

const SHUTDOWN_MS = 10_000;

function stopOnSignal(running: Running): void {
  closeWithGrace({ delay: SHUTDOWN_MS }, async ({ err }) => {
    if (err) console.error(err);
    await running.stop();
  });
}

export async function serve(): Promise<void> {
  const settings = readSettings();
  const service = await startService(settings, say);
  stopOnSignal(service);
  const place = settings.WGTUNE_DATABASE_URL ? 'PostgreSQL' : settings.WGTUNE_DATA_DIR;
  say(`wgtune is listening on ${service.url}, with its API at /docs and its data in ${place}`);
}

export async function work(): Promise<void> {
  const settings = readSettings();
  if (settings.WGTUNE_WORKERS === 0) throw new Error('WGTUNE_WORKERS is 0, so there is no worker to start. Unset it.');
  stopOnSignal(await startWorkers(settings, say));
}
