import { readFileSync, renameSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { DataFolder } from '../../capture/data-folder.js';
import { jobsFrom } from '../../capture/jobs/index.js';
import { saveCapture } from '../../capture/save.js';
import { fileFault } from '../files.js';
import { printJson, say } from '../terminal.js';
import { catchInterruption } from '../tune/interruption.js';
import { Application, type ApplicationFlags } from './application.js';
import { formatProfile } from './report.js';

export const NO_KERNELS =
  'The application dispatched no compute kernel. A Node program must use the "webgpu" package, and a page may need a click or more --seconds.';

export async function capture(words: string[], flags: ApplicationFlags & { out: string }): Promise<void> {
  const application = new Application(words, flags);
  const { out } = flags;
  // Beside its final place, so that keeping a content is a rename.
  const scratch = await mkdir(out, { recursive: true })
    .then(() => mkdtemp(join(out, '.recording-')))
    .catch((error) => Promise.reject(fileFault('write to', out, error)));
  try {
    const { observations, exitCode } = await application.run(scratch, catchInterruption());
    process.exitCode = exitCode;
    const data = new DataFolder(scratch);
    const jobs = jobsFrom(observations, (id) => readFileSync(data.pathOf(id)), application.top);
    const { profile } = jobs;
    if (flags.json) printJson(profile);
    if (profile.kernels.length === 0) return say([NO_KERNELS, ...profile.gaps].join('\n'));
    const backups = saveCapture(out, jobs, (id, path) => renameSync(data.pathOf(id), path));
    for (const backup of backups) say(`The earlier file is now ${join(out, backup)}.`);
    if (!flags.json) console.log(formatProfile(profile, application.top, out));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
