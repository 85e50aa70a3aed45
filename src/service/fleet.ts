import type { Interest } from '../queue/fleet-signals.js';
import type { Signals } from '../queue/signals.js';
import type { Settings } from './settings.js';

/** In a fleet, links this process's signals with those of other hosts. */
export async function joinFleet(
  { WGTUNE_DATABASE_URL: url }: Settings,
  signals: Signals,
  interests: Interest[],
): Promise<{ stop(): Promise<void> } | undefined> {
  if (!url) return undefined;
  const { FleetSignals } = await import('../queue/fleet-signals.js');
  const channel = new FleetSignals(url, interests);
  signals.link(channel);
  return { stop: () => channel.close() };
}
