import { TrialFault } from '../../spec/faults.js';
import type { JobResults } from '../results/job-results.js';
import type { Candidate } from '../results/ranking.js';
import type { CaseTrials } from '../trials/case-trials.js';
import { unstable } from './findings.js';

const MAX_RUNS = 4;

/** The blobs of a run that passed its check. It throws a `TrialFault` where none does. */
export async function rightOutputs(
  trials: CaseTrials,
  winner: Candidate,
  job: JobResults,
): Promise<Record<string, string>> {
  for (let run = 1; ; run++) {
    const { outputs, mismatch } = await trials.captureOutputs(winner);
    if (!mismatch) return outputs;
    const error = unstable(mismatch);
    if (run === 1) job.warn({ code: 'unstable', message: `The winner is not safe to ship. ${error.message}` });
    if (run === MAX_RUNS) throw new TrialFault('wrong-result', error);
  }
}
