// This file loads little, so that the runners open their devices while the rest is loaded.
import type { DeviceOptions } from '../devices/tune-on-devices.js';
import { catchInterruption } from './interruption.js';
import { prepareBackend } from './open-backend.js';
import type { TuneOptions } from './run-job.js';

export async function tune(path: string, options: TuneOptions & DeviceOptions): Promise<void> {
  const interruption = catchInterruption();
  if (options.device || options.allDevices || options.browser || options.table !== undefined)
    return (await import('../devices/tune-on-devices.js')).tuneOnDevices(path, options, interruption);
  const loading = import('../job-file/load.js').then(({ loadJobFile }) => loadJobFile(path, options.include));
  // Anything but text is refused with the rest of the job.
  const request = loading.then(({ job }) => (typeof job.device === 'string' ? job.device : undefined));
  const { open, endRunners } = prepareBackend(options, request, interruption);
  try {
    const file = await loading;
    await (await import('./run-job.js')).runJob(file, open, options, interruption);
  } finally {
    endRunners();
  }
}
