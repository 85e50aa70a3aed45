import { Auditor } from '../audit/auditor.js';
import { Finals } from '../finals/finals.js';
import type { History } from '../history.js';
import type { JobResults } from '../results/job-results.js';
import { keyOf } from '../results/ranking.js';
import type { CaseBudget } from '../time-budget.js';
import { voteOnBaseline } from '../trials/baseline-vote.js';
import type { CaseTrials } from '../trials/case-trials.js';
import { inTurn, sweep } from '../trials/sweep.js';
import { earlierSearch } from './earlier-search.js';
import { openSearch, type SearchProposer } from './search-proposer.js';

/** Runs a search to its end, through `sweep` and whatever other devices it has. `caseIndex` is among all parts' cases. */
export type Distributor = (search: {
  trials: CaseTrials;
  proposer: SearchProposer;
  caseIndex: number;
}) => Promise<void>;

/** Searches one case, from its earlier trials on, settles its leaders, and audits its winner. */
export async function searchCase(
  trials: CaseTrials,
  job: JobResults,
  { history, distribute }: { history: History; distribute?: Distributor },
  budget: CaseBudget,
): Promise<void> {
  const { results } = trials;
  results.measureHost();
  const earlier = await earlierSearch(trials, history);
  const finals = new Finals(trials, job);
  const auditor = new Auditor(trials, job);
  const precompile = (): void => {
    if (budget.hasFinals) finals.precompile();
    auditor.precompile();
  };
  const settle = async (): Promise<void> => (budget.hasFinals ? finals.settle() : undefined);
  try {
    if (earlier.hadSameBudget) {
      await sweep(trials, inTurn(earlier.candidates.filter((candidate) => !results.ranking.get(keyOf(candidate)))));
    } else {
      const options = { history, budget, first: earlier.candidates, onAllProposed: precompile };
      const proposer = await job.usage.time('search', () => openSearch(trials, job, options));
      await (distribute?.({ trials, proposer, caseIndex: job.cases.indexOf(results) }) ?? sweep(trials, proposer));
    }
    // A search that only retraced another has had its vote there.
    if (!earlier.hadSameBudget || results.ranking.reused < results.ranking.size) await voteOnBaseline(trials);
    precompile();
    await settle();
    await auditor.auditAll(settle);
    if (trials.plan.spec.defaultOnly) for (const each of results.ranking.defaults) await auditor.auditAlso(each);
  } finally {
    finals.close();
    auditor.close();
  }
}
