import { readSettings } from '../service/settings.js';
import { moveStore } from '../store/move.js';

export async function moveStoreCommand({ from, to }: { from?: string; to?: string }): Promise<void> {
  const { WGTUNE_DATA_DIR: dataDir, WGTUNE_DATABASE_URL: url } = readSettings({
    ...(from && { WGTUNE_DATA_DIR: from }),
    ...(to && { WGTUNE_DATABASE_URL: to }),
  });
  if (!url) throw new Error('Name the PostgreSQL to move into, with WGTUNE_DATABASE_URL or --to.');
  const moved = await moveStore(dataDir, url);
  const counts = {
    jobs: moved.jobs,
    'of those, running and now queued': moved.requeued,
    trials: moved.trials,
    events: moved.job_events,
    winners: moved.winners,
    blobs: moved.blobs,
    'of those, outputs': moved.job_outputs,
    'webhooks to deliver': moved.webhook_outbox,
    counters: moved.counters,
    devices: moved.devices,
  };
  console.log(`Moved into PostgreSQL from ${dataDir}, which is left as it was:`);
  for (const [what, count] of Object.entries(counts)) console.log(`${String(count).padStart(10)}  ${what}`);
}
