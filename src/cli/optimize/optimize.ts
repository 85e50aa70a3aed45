import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { compareRuns } from '../../optimize/comparison.js';
import { injectionFor } from '../../optimize/injection.js';
import { patchFrom } from '../../patch/index.js';
import { Application, type ApplicationFlags, secondsOf } from '../capture/application.js';
import { captureInto, NO_KERNELS } from '../capture/capture.js';
import { EXIT } from '../exit-codes.js';
import { writeText } from '../files.js';
import { printJson, say } from '../terminal.js';
import { catchInterruption } from '../tune/interruption.js';
import { prepareOutput } from '../tune/tuned-shaders.js';
import { type PlaceFlags, preparePlace } from './place.js';
import { formatOptimization, totalsOf } from './report.js';
import { tuneKernels } from './tune-kernels.js';

/** How long a page is watched, since it never ends by itself. */
const PAGE_SECONDS = '10';

interface Flags extends ApplicationFlags, PlaceFlags {
  out: string;
  maxSeconds: string;
}

export async function optimize(words: string[], flags: Flags): Promise<void> {
  const application = new Application(words, flags, PAGE_SECONDS);
  const seconds = secondsOf('--max-seconds', flags.maxSeconds);
  await prepareOutput(flags.out, words);
  const place = await preparePlace(flags);
  const signal = catchInterruption();
  const folder = await mkdtemp(join(tmpdir(), 'wgtune-optimize-'));
  try {
    const { observations, exitCode, profile } = await captureInto(folder, application, signal, await injectionFor());
    if (exitCode !== 0 || signal.aborted)
      return stop(exitCode, 'The application did not end well, so nothing was tuned.');
    if (profile.kernels.length === 0) return stop(0, [NO_KERNELS, ...profile.gaps].join('\n'));
    say(`Captured ${profile.kernels.length} kernel(s). Tuning the hottest for up to ${seconds} s.`);
    const { attempts, tuned } = await place.use(signal, (where) =>
      tuneKernels({ folder, profile, observations }, { ...where, seconds, signal }),
    );
    const patch = patchFrom(tuned);
    await writeText(flags.out, `${JSON.stringify(patch, null, 2)}\n`);

    const runsAgain = tuned.length > 0 && !signal.aborted;
    if (runsAgain) say('Running the application again, with the patch.');
    const second = runsAgain
      ? await application.run(folder, signal, { ...(await injectionFor(resolve(flags.out))), snapshots: false })
      : undefined;
    const kernels = compareRuns(profile, observations, second?.observations ?? { kernels: [], gaps: [] }, patch);
    const result = { patch: flags.out, ...totalsOf(kernels), kernels, attempts };
    if (flags.json) printJson(result);
    else console.log(formatOptimization(result, application.top));
    if (signal.aborted) stop(0, 'Interrupted. The patch holds what had been tuned, and has not been tried.');
    else if (second?.exitCode)
      stop(0, `With the patch, the application ended with code ${second.exitCode}. Do not ship it.`);
  } finally {
    await Promise.all([place.close(), rm(folder, { recursive: true, force: true })]);
  }
}

function stop(exitCode: number, message: string): void {
  say(message);
  process.exitCode = exitCode || EXIT.failed;
}
