import { InvalidJob } from '../../spec/invalid.js';
import type { Job } from '../../spec/results/job.js';
import { messageOf } from '../../util/errors.js';
import { quote } from '../../util/suggest.js';
import { EXIT } from '../exit-codes.js';
import { type JobFile, refusalOf, uploadData } from '../job-file/load.js';
import { overrideMaxTrials, overrideValues } from '../job-file/overrides.js';
import { printable, printJson, say } from '../terminal.js';
import type { Backend, FinishedJob } from './backend.js';
import { markAsCheck, openBaseline } from './baseline.js';
import { checkFaults, formatCheck, restrictToDefaults } from './check.js';
import { type Comparison, compare, formatComparison } from './compare.js';
import { ProgressBar } from './progress-bar.js';
import { formatReport } from './report.js';
import { prepareOutput, writeShaders } from './tuned-shaders.js';

const SHOWN = { leaders: 10, failures: 8 };

export interface TuneOptions {
  url?: string;
  temporary?: boolean;
  json?: boolean;
  out?: string;
  include?: string[];
  set?: string[];
  maxTrials?: string;
  compare?: string;
  tolerance?: string;
  /** For `wgtune check`. */
  isCheck?: boolean;
}

export function applyOverrides(file: JobFile, options: TuneOptions): void {
  try {
    for (const remark of overrideValues(file.job, options.set ?? [])) say(printable(remark));
  } catch (error) {
    throw error instanceof InvalidJob ? refusalOf(file, error.errors) : error;
  }
  if (options.maxTrials !== undefined) overrideMaxTrials(file.job, options.maxTrials);
}

/** Runs a job file, reports on it, and sets the exit code. */
export async function runJob(
  file: JobFile,
  openBackend: () => Promise<Backend>,
  options: TuneOptions,
  interruption: AbortSignal,
): Promise<Job | undefined> {
  const tolerance = toleranceOf(options);
  if (options.compare === 'latest' && options.temporary && !options.url)
    throw new Error('--compare latest needs the store, which --temporary leaves out. Compare with a file from --json.');
  applyOverrides(file, options);
  if (options.compare !== undefined) markAsCheck(file.job, 'compare');
  if (options.isCheck) {
    markAsCheck(file.job, 'check');
    restrictToDefaults(file.job);
  }
  const inputs = [...file.inputs, ...(options.compare ? [options.compare] : [])];
  if (options.out !== undefined) await prepareOutput(options.out, inputs);

  const backend = await openBackend();
  try {
    const baseline = options.compare === undefined ? undefined : await openBaseline(backend, options.compare);
    const finished = await run(backend, file, interruption);
    if (finished?.job.status !== 'succeeded') process.exitCode = EXIT.failed;
    if (!finished) {
      say('Cancelled before the job was posted.');
      return undefined;
    }
    const { job } = finished;
    if (!options.json) {
      const [leaders, failures] = [await finished.fastest(SHOWN.leaders), await finished.failures(SHOWN.failures)];
      console.log(formatReport(job, leaders, failures, options.isCheck));
    }
    let comparison: Comparison | undefined;
    try {
      if (job.status === 'succeeded') {
        if (options.out !== undefined) await writeShaders(finished, options.out, inputs);
        comparison = baseline && compare(job, await baseline(job), tolerance);
      } else if (options.out !== undefined) say(`${printable(options.out)} was not written: the job did not succeed.`);
    } finally {
      // The run is not lost where its shader cannot be written, or it cannot be compared.
      if (options.json) printJson({ ...job, comparison });
    }
    conclude(job, comparison, options);
    return job;
  } finally {
    await backend.close();
  }
}

/** A default that is wrong matters more than a time, so its exit code stands. */
function conclude(job: Job, comparison: Comparison | undefined, { json, isCheck }: TuneOptions): void {
  const print = json ? console.error : console.log;
  if (comparison) print(printable(formatComparison(comparison)));
  if (comparison?.slower) process.exitCode = EXIT.slower;
  if (isCheck) {
    print(formatCheck(job));
    if (checkFaults(job).length > 0) process.exitCode = EXIT.failed;
  } else if (comparison && job.warnings.some(({ code }) => code === 'default-failed')) {
    print('The comparison fails, because the default is not ok.');
    process.exitCode = EXIT.failed;
  }
}

function toleranceOf({ compare: baseline, tolerance }: TuneOptions): number {
  if (tolerance === undefined) return 0;
  if (baseline === undefined) throw new Error('--tolerance goes with --compare.');
  if (/^\d+(?:\.\d+)?\s*%?$/.test(tolerance)) return Number.parseFloat(tolerance) / 100;
  throw new Error(`--tolerance: ${quote(tolerance)} is not a percentage, such as 5 or 2.5%.`);
}

/** Gives nothing where the interruption came before the job was accepted. */
async function run(backend: Backend, file: JobFile, interruption: AbortSignal): Promise<FinishedJob | undefined> {
  const upload = (path: string): Promise<string> =>
    backend.upload(path, interruption).catch((error) => {
      throw new Error(`Cannot upload ${path}: ${messageOf(error)}`, { cause: (error as Error).cause });
    });
  const bar = new ProgressBar(process.stderr);
  try {
    const spec = await uploadData(file, upload);
    interruption.throwIfAborted();
    return await backend.run(spec, (job) => bar.update(job), interruption);
  } catch (error) {
    if (interruption.aborted && !bar.hasStarted) return undefined;
    throw error instanceof InvalidJob ? refusalOf(file, error.errors) : error;
  } finally {
    bar.clear();
  }
}
