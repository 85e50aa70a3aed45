import { clientFor } from '../connect.js';
import { EXIT } from '../exit-codes.js';
import { loadJobFile } from '../job-file/load.js';
import { winnersTo } from '../lookups.js';
import { say } from '../terminal.js';
import { chooseDevices, type DeviceFlags } from '../tune/choose-devices.js';
import { runJob, type TuneOptions } from '../tune/run-job.js';
import { serviceBackend } from '../tune/service-backend.js';
import { prepareOutput } from '../tune/tuned-shaders.js';
import { withLocalBrowser } from './local-browser.js';
import { openPool } from './pool.js';
import { runSideBySide } from './side-by-side.js';

export interface DeviceOptions extends DeviceFlags {
  browser?: boolean;
  table?: string;
}

/** `wgtune tune` on the devices that its flags name. With one, it reports as it always does. */
export async function tuneOnDevices(
  path: string,
  options: TuneOptions & DeviceOptions,
  signal: AbortSignal,
): Promise<void> {
  const { device: requests = [], allDevices, browser, table } = options;
  const isAcross = allDevices || new Set(requests).size + Number(browser ?? false) > 1;
  const forOne = (['out', 'compare', 'tolerance'] as const).find((flag) => options[flag] !== undefined);
  if (isAcross && forOne) throw new Error(`--${forOne} is for one device. For several, --table writes their winners.`);
  const file = await loadJobFile(path, options.include);
  if (table !== undefined) await prepareOutput(table, file.inputs, '--table');

  const pool = await openPool(options);
  const client = clientFor(pool.url, undefined, pool.apiKey);
  const backend = serviceBackend(pool.url, pool.apiKey);
  const runOn = async (devices: (string | undefined)[]): Promise<void> => {
    file.job.device = devices[0];
    const jobs = isAcross
      ? await runSideBySide(file, devices, { backend, client, options, signal })
      : [await runJob(file, async () => backend, options, signal)];
    const succeeded = jobs.find((job) => job?.status === 'succeeded');
    if (succeeded && table !== undefined) await winnersTo(table, await client.winners({ name: succeeded.name }));
  };
  try {
    const own = typeof file.job.device === 'string' ? [file.job.device] : [];
    const flags = requests.length > 0 || allDevices ? options : { device: own };
    const others = browser && !isAcross ? [] : await chooseDevices(flags, pool);
    await (browser
      ? withLocalBrowser(pool, client, signal, (name) => runOn([...new Set([...others, name])]))
      : runOn(others));
  } catch (error) {
    if (!signal.aborted) throw error;
    say('Cancelled.');
    process.exitCode = EXIT.failed;
  } finally {
    await pool.close();
  }
}
