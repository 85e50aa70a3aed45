import { InvalidJob } from '../../spec/invalid.js';
import { messageOf } from '../../util/errors.js';
import { quote } from '../../util/suggest.js';
import { EXIT } from '../exit-codes.js';
import { type JobFile, refusalOf, uploadData } from '../job-file/load.js';
import { overrideMaxTrials, overrideProblem } from '../job-file/overrides.js';
import { printable, printJson, say } from '../terminal.js';
import type { Backend, FinishedJob } from './backend.js';
import { markAsCheck, openBaseline } from './baseline.js';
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
}

/** Runs a job file, reports on it, and sets the exit code. */
export async function runJob(
  file: JobFile,
  openBackend: () => Promise<Backend>,
  options: TuneOptions,
  interruption: AbortSignal,
): Promise<void> {
  const tolerance = toleranceOf(options);
  overrideProblem(file.job, options.set ?? []);
  if (options.maxTrials !== undefined) overrideMaxTrials(file.job, options.maxTrials);
  if (options.compare !== undefined) markAsCheck(file.job);
  const inputs = [...file.inputs, ...(options.compare ? [options.compare] : [])];
  if (options.out !== undefined) await prepareOutput(options.out, inputs);

  const backend = await openBackend();
  try {
    const baseline = options.compare === undefined ? undefined : await openBaseline(backend, options.compare);
    const finished = await run(backend, file, interruption);
    if (finished?.job.status !== 'succeeded') process.exitCode = EXIT.failed;
    if (!finished) return say('Cancelled before the job was posted.');
    const { job } = finished;
    if (!options.json)
      console.log(formatReport(job, await finished.fastest(SHOWN.leaders), await finished.failures(SHOWN.failures)));
    let comparison: Comparison | undefined;
    try {
      if (job.status === 'succeeded') {
        if (options.out !== undefined) await writeShaders(finished, options.out, inputs);
        comparison = baseline && compare(job, await baseline(job), tolerance);
      }
    } finally {
      // The run is not lost where its shader cannot be written, or it cannot be compared.
      if (options.json) printJson({ ...job, comparison });
    }
    if (comparison) (options.json ? console.error : console.log)(printable(formatComparison(comparison)));
    if (comparison?.slower) process.exitCode = EXIT.slower;
  } finally {
    await backend.close();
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
