import type { Spec } from '../spec/job/job-spec.js';
import type { Trial, TrialStatus } from '../spec/results/trial.js';
import { problemOf, type TrialExport, tasksOf } from './trial-export.js';

/** Each result repeats its problem, so a page of trials may be far longer here than in the store. */
const CHUNK_CHARACTERS = 2 ** 16;

const INVALIDITY: Record<TrialStatus, string> = {
  ok: 'correct',
  unsupported: 'constraints',
  'compile-error': 'compile',
  'runtime-error': 'runtime',
  'device-lost': 'runtime',
  'wrong-result': 'correctness',
  timeout: 'timeout',
};

/** T4 knows a result by its configuration alone, so whatever else tells the job's trials apart goes in there. */
function distinctionsOf(spec: Spec): ('engine' | 'part' | 'case')[] {
  const tasks = tasksOf(spec);
  const isSeveral = {
    engine: tasks.some(({ engines = [] }) => engines.length > 1),
    part: tasks.length > 1,
    case: tasks.some(({ cases = spec.cases }) => cases && cases.length > 1),
  };
  return (['engine', 'part', 'case'] as const).filter((field) => isSeveral[field]);
}

export async function* trialsAsT4({ job, spec, pages }: TrialExport): AsyncGenerator<string> {
  const distinctions = distinctionsOf(spec);
  const resultOf = (trial: Trial): object => {
    const { config, status, timeMs, compileMs, samplesMs, engine, part, error } = trial;
    return {
      configuration: {
        ...config,
        ...Object.fromEntries(distinctions.map((field) => [`wgtune.${field}`, trial[field]])),
      },
      invalidity: INVALIDITY[status],
      correctness: Number(status === 'ok'),
      objectives: ['time'],
      measurements: timeMs === undefined ? [] : [{ name: 'time', value: timeMs, unit: 'ms' }],
      // The schema has the first name, and Kernel Tuner writes the second.
      times: { compilation_time: compileMs, compilation: compileMs, runtimes: samplesMs },
      wgtune: { engine, part, case: trial.case, problem: problemOf(spec, trial), status, error },
    };
  };
  const metadata = { timeunit: 'milliseconds', jobId: job.id, name: job.name, status: job.status, device: job.device };
  yield `{"schema_version":"1.0.0","metadata":${JSON.stringify(metadata)},"results":[`;
  let [separator, chunk] = ['\n', ''];
  for await (const trials of pages) {
    for (const trial of trials) {
      chunk += separator + JSON.stringify(resultOf(trial));
      separator = ',\n';
      if (chunk.length < CHUNK_CHARACTERS) continue;
      yield chunk;
      chunk = '';
    }
  }
  yield `${chunk}\n]}\n`;
}
