import { readFileSync, renameSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DataFolder } from '../../capture/data-folder.js';
import { jobsFrom } from '../../capture/jobs/index.js';
import type { Profile } from '../../capture/profile.js';
import { saveCapture } from '../../capture/save.js';
import { fileFault } from '../files.js';
import { printJson, say } from '../terminal.js';
import { catchInterruption } from '../tune/interruption.js';
import { Application, type ApplicationFlags, type Run, type RunOptions } from './application.js';
import { formatProfile } from './report.js';

export const NO_KERNELS =
  'The application dispatched no compute kernel. A Node program must use the "webgpu" package, and a page may need a click or more --seconds.';

export async function capture(words: string[], flags: ApplicationFlags & { out: string }): Promise<void> {
  const application = new Application(words, flags);
  const { profile, exitCode } = await captureInto(flags.out, application, catchInterruption());
  process.exitCode = exitCode;
  if (flags.json) printJson(profile);
  if (profile.kernels.length === 0) say([NO_KERNELS, ...profile.gaps].join('\n'));
  else if (!flags.json) console.log(formatProfile(profile, application.top, flags.out));
}

/** Runs an application, and writes its profile and jobs. Where it runs no kernel, an earlier capture stays as it is. */
export async function captureInto(
  folder: string,
  application: Application,
  signal: AbortSignal,
  options?: RunOptions,
): Promise<Run & { profile: Profile }> {
  // Beside its final place, so that keeping a content is a rename.
  const scratch = await mkdir(folder, { recursive: true })
    .then(() => mkdtemp(join(folder, '.recording-')))
    .catch((error) => Promise.reject(fileFault('write to', folder, error)));
  try {
    const run = await application.run(scratch, signal, options);
    const data = new DataFolder(scratch);
    const jobs = jobsFrom(run.observations, (id) => readFileSync(data.pathOf(id)), application.top);
    const backups =
      jobs.profile.kernels.length > 0 ? saveCapture(folder, jobs, (id, path) => renameSync(data.pathOf(id), path)) : [];
    for (const backup of backups) say(`The earlier file is now ${join(folder, backup)}.`);
    return { ...run, profile: jobs.profile };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
