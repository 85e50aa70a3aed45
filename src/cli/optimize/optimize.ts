import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { compareRuns } from '../../optimize/comparison.js';
import { patchFrom } from '../../patch/index.js';
import { Application, type ApplicationFlags, secondsOf } from '../capture/application.js';
import { captureInto, NO_KERNELS } from '../capture/capture.js';
import { clientFor } from '../connect.js';
import { withLocalBrowser } from '../devices/local-browser.js';
import { openPool } from '../devices/pool.js';
import { EXIT } from '../exit-codes.js';
import { fileFault } from '../files.js';
import { printJson, say } from '../terminal.js';
import { chooseDevices, type DeviceFlags } from '../tune/choose-devices.js';
import { catchInterruption } from '../tune/interruption.js';
import { type Destination, serviceUrl } from '../tune/open-backend.js';
import { prepareOutput } from '../tune/tuned-shaders.js';
import { formatOptimization, totalsOf } from './report.js';
import { type Place, tuneKernels } from './tune-kernels.js';

/** How long a page is watched, since it never ends by itself. */
const PAGE_SECONDS = '10';

interface Flags extends ApplicationFlags, DeviceFlags {
  out: string;
  maxSeconds: string;
  browser?: boolean;
  url?: string;
}

export async function optimize(words: string[], flags: Flags): Promise<void> {
  const application = new Application(words, flags, PAGE_SECONDS);
  const seconds = secondsOf('--max-seconds', flags.maxSeconds);
  const url = serviceUrl(flags);
  const destination = url ? { url } : { temporary: true };
  if (flags.browser && (flags.device || flags.allDevices))
    throw new Error('Give either --browser, or --device or --all-devices. wgtune merge-patches joins their patches.');
  const devices = await chooseDevices(flags, url);
  await prepareOutput(flags.out, words);
  const signal = catchInterruption();
  const folder = await mkdtemp(join(tmpdir(), 'wgtune-optimize-'));
  try {
    const { observations, exitCode, profile } = await captureInto(folder, application, signal);
    if (exitCode !== 0 || signal.aborted)
      return stop(exitCode, 'The application did not end well, so nothing was tuned.');
    if (profile.kernels.length === 0) return stop(0, [NO_KERNELS, ...profile.gaps].join('\n'));
    say(`Captured ${profile.kernels.length} kernel(s). Tuning the hottest for up to ${seconds} s.`);
    const tuneAt = (place: Place): ReturnType<typeof tuneKernels> =>
      tuneKernels({ folder, profile, observations }, { ...place, seconds, signal });
    const { attempts, tuned } = await (flags.browser
      ? inLocalBrowser(destination, signal, tuneAt)
      : tuneAt({ destination, devices }));
    const patch = patchFrom(tuned);
    await writeFile(flags.out, `${JSON.stringify(patch, null, 2)}\n`).catch((error) =>
      Promise.reject(fileFault('write', flags.out, error)),
    );

    const runsAgain = tuned.length > 0 && !signal.aborted;
    if (runsAgain) say('Running the application again, with the patch.');
    const second = runsAgain ? await application.run(folder, signal, resolve(flags.out)) : undefined;
    const kernels = compareRuns(profile, observations, second?.observations ?? { kernels: [], gaps: [] }, patch);
    const result = { patch: flags.out, ...totalsOf(kernels), kernels, attempts };
    if (flags.json) printJson(result);
    else console.log(formatOptimization(result, application.top));
    if (signal.aborted) stop(0, 'Interrupted. The patch holds what had been tuned, and has not been tried.');
    else if (second?.exitCode)
      stop(0, `With the patch, the application ended with code ${second.exitCode}. Do not ship it.`);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function inLocalBrowser<T>(
  destination: Destination,
  signal: AbortSignal,
  use: (place: Place) => Promise<T>,
): Promise<T> {
  const pool = await openPool(destination);
  const { url, apiKey } = pool;
  try {
    return await withLocalBrowser(pool, clientFor(url, undefined, apiKey), signal, (name) =>
      use({ destination: { url, apiKey }, devices: [name] }),
    );
  } finally {
    await pool.close();
  }
}

function stop(exitCode: number, message: string): void {
  say(message);
  process.exitCode = exitCode || EXIT.failed;
}
