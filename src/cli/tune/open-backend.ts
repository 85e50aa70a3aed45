// This file loads little, so that the runners open their devices while the rest is loaded.
import { type AdapterChoice, DawnRunners } from '../../hosts/node/dawn-runners.js';
import { unlessAborted } from '../../util/promises.js';
import { sayOnce } from '../terminal.js';
import type { Backend } from './backend.js';

export interface Destination {
  url?: string;
  /** Where it is not the one in the environment. */
  apiKey?: string;
  temporary?: boolean;
}

export function serviceUrl({ url, temporary }: Destination): string | undefined {
  if (url && temporary)
    sayOnce('--temporary has no effect with --url: the service keeps the job, and may reuse trials.');
  return url || (temporary ? undefined : process.env.WGTUNE_URL) || undefined;
}

/** Starts opening this machine's device, if one job is to run there. `request` is that job's `device`. */
export function prepareBackend(
  destination: Destination,
  request: Promise<string | undefined>,
  interruption: AbortSignal,
): { open(): Promise<Backend>; endRunners(): void } {
  const url = serviceUrl(destination);
  const isLocal = !url && (destination.temporary || Number(process.env.WGTUNE_WORKERS || 1) !== 0);
  const runners = new DawnRunners();
  const adapter = isLocal ? unlessAborted(runners.openBest(request, sayOnce), interruption) : undefined;
  for (const early of [request, adapter]) early?.catch(() => {});
  const endRunners = (): void => runners.abandon();
  const open = async (): Promise<Backend> => {
    if (url) return (await import('./service-backend.js')).serviceBackend(url, destination.apiKey);
    if (!destination.temporary) return (await import('./store-backend.js')).storeBackend(adapter);
    return (await import('./temporary-backend.js')).temporaryBackend(adapter as Promise<AdapterChoice>, endRunners);
  };
  return { open, endRunners };
}
