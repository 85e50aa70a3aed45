// This file loads little, so that the runners open their devices while the rest is loaded.
import { type AdapterChoice, DawnRunners } from '../../hosts/node/dawn-runners.js';
import { unlessAborted } from '../../util/promises.js';
import { say } from '../terminal.js';
import type { Backend } from './backend.js';
import { catchInterruption } from './interruption.js';
import type { TuneOptions } from './run-job.js';

export async function tune(path: string, options: TuneOptions): Promise<void> {
  const url = options.url || (options.temporary ? undefined : process.env.WGTUNE_URL);
  const isLocal = !url && (options.temporary || Number(process.env.WGTUNE_WORKERS || 1) !== 0);
  const interruption = catchInterruption();
  const runners = new DawnRunners();
  const loading = import('../job-file/load.js').then(({ loadJobFile }) => loadJobFile(path, options.include));
  // Anything but text is refused with the rest of the job.
  const request = loading.then(({ job }) => (typeof job.device === 'string' ? job.device : undefined));
  const adapter = isLocal ? unlessAborted(runners.openBest(request, say), interruption) : undefined;
  for (const early of [request, adapter]) early?.catch(() => {});

  const openBackend = async (): Promise<Backend> => {
    if (url) return (await import('./service-backend.js')).serviceBackend(url);
    if (!options.temporary) return (await import('./store-backend.js')).storeBackend(adapter);
    const { temporaryBackend } = await import('./temporary-backend.js');
    return temporaryBackend(adapter as Promise<AdapterChoice>, () => runners.abandon());
  };
  try {
    const file = await loading;
    await (await import('./run-job.js')).runJob(file, openBackend, options, interruption);
  } finally {
    runners.abandon();
  }
}
