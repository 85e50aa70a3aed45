import { Finals } from '../finals/finals.js';
import { type CaseResults, candidateOf } from '../results/case-results.js';
import type { JobResults } from '../results/job-results.js';
import { possibleCases, summariseCases } from '../results/over-cases.js';
import { keyOf, type TimedCandidate } from '../results/ranking.js';
import type { CaseTrials } from '../trials/case-trials.js';
import { Auditor, isAuditOn } from './auditor.js';
import { incomplete } from './findings.js';

/** So many configs for all cases may fail their audit, each after a pass over the cases. */
const MAX_COMMON_CONFIGS = 16;

type WithCase = (results: CaseResults, work: (trials: CaseTrials) => Promise<void>) => Promise<void>;

/** Ends a part: audits the winners that came after their case's own search, and the config for all cases in each case. */
export async function auditShipped(cases: CaseResults[], job: JobResults, withCase: WithCase): Promise<void> {
  const audited = possibleCases(cases).filter((results) => isAuditOn(results) && !results.error);
  for (const results of audited.filter(({ ranking: { winner } }) => winner && !winner.audit)) {
    await withCase(results, (trials) => new Auditor(trials, job).auditAll(() => new Finals(trials, job).settle()));
  }
  if (cases.length < 2) return;
  const passesIn = async (results: CaseResults, config: TimedCandidate): Promise<boolean> => {
    let passes = true;
    await withCase(results, async (trials) => {
      passes = await new Auditor(trials, job).auditAlso(config);
    });
    return passes;
  };
  const commonConfigPasses = async (): Promise<boolean> => {
    const { best } = summariseCases(cases, []);
    for (const results of audited) {
      const candidate = best && candidateOf(results.plan, best);
      const config = candidate && (results.ranking.get(keyOf(candidate)) as TimedCandidate | undefined);
      if (config && !config.audit && !(await passesIn(results, config))) return false;
    }
    return true;
  };
  for (let count = 0; count < MAX_COMMON_CONFIGS; count++) if (await commonConfigPasses()) return;
  job.warn(
    incomplete(`The config for all cases was not audited, since the ${MAX_COMMON_CONFIGS} ahead of it all failed.`),
  );
}
