import type { Logger } from 'pino';
import type { Store } from '../store/store.js';
import { clamp } from '../util/collections.js';
import { pause } from '../util/promises.js';
import type { Settings } from './settings.js';

const DAY_MS = 24 * 3600 * 1000;
const INTERVAL_MS = { least: 1000, most: 3600 * 1000 };
/** A writer that finds SQLite busy sleeps and tries again, so it needs gaps to get in. */
const LEAST_PAUSE_MS = 5;

/** Clears old trials and unused blobs, from now on. It does nothing where the settings keep both for ever. */
export function startRetention(store: Store, settings: Settings, log: Logger): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;

  const drain = async (batches: AsyncIterable<number>): Promise<number> => {
    let cleared = 0;
    let startMs = performance.now();
    for await (const count of batches) {
      cleared += count;
      await pause(Math.max(LEAST_PAUSE_MS, performance.now() - startMs), signal);
      if (signal.aborted) break;
      startMs = performance.now();
    }
    return cleared;
  };

  const repeat = async (what: string, days: number | undefined, clear: Store['clearOldTrials']): Promise<void> => {
    while (days !== undefined && !signal.aborted) {
      try {
        const count = await drain(clear(days * DAY_MS));
        if (count > 0) log.info({ count }, `cleared ${what}`);
      } catch (error) {
        log.warn({ err: error }, `could not clear ${what}, and will try again`);
      }
      await pause(clamp((days * DAY_MS) / 10, INTERVAL_MS.least, INTERVAL_MS.most), signal);
    }
  };

  const running = Promise.all([
    repeat('old trials', settings.WGTUNE_KEEP_TRIALS_DAYS, store.clearOldTrials),
    repeat('unused blobs', settings.WGTUNE_KEEP_BLOBS_DAYS, (keepMs) => store.blobs.clearUnused(keepMs)),
  ]);
  return {
    async stop() {
      stopping.abort();
      await running;
    },
  };
}
