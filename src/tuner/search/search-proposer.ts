import { Search } from '../../search/search.js';
import { at } from '../../util/collections.js';
import type { History } from '../history.js';
import type { JobResults } from '../results/job-results.js';
import type { Candidate, TriedCandidate } from '../results/ranking.js';
import type { CaseBudget } from '../time-budget.js';
import type { CaseTrials } from '../trials/case-trials.js';
import type { Proposer } from '../trials/sweep.js';
import { leadingCommonConfigs, trialsHeldBack } from './common-config.js';
import { isTooLateToCompile, withShortEnd } from './compile-times.js';
import { earlierBaseline } from './earlier-search.js';
import { warmStart } from './warm-start.js';

/** So many configs at the end of a fixed list may change places. */
const LAST_PER_COMPILER = 4;
const SPARSE_SPACE = {
  code: 'sparse-space',
  message:
    'The search ended after a long stretch without an allowed config, and may have missed some. Narrow the parameters.',
};

export interface SearchProposer extends Required<Proposer> {
  /** So many configs are out with other devices, or about to be. */
  noteRemote(count: number): void;
}

export interface SearchOptions {
  history: History;
  budget: CaseBudget;
  /** Configs to try early, unless all are tried in their order. */
  first: Candidate[];
  /** Called each time that the search has nothing more to propose. */
  onAllProposed(): void;
}

/** A case's search strategy, within its share of the job's time, which has seen the case's trials so far. */
export async function openSearch(trials: CaseTrials, job: JobResults, options: SearchOptions): Promise<SearchProposer> {
  const { plan, session } = trials;
  const { ranking } = trials.results;
  const { maxSeconds } = plan.spec.search;
  const { seconds, elapsedSeconds } = options.budget;

  const search = await createSearch(trials, job, { ...options, elapsedSeconds });
  const observe = ({ engine, point, trial }: TriedCandidate): void =>
    search.observe(
      { engine: plan.engines.indexOf(engine), point },
      { timeMs: trial.timeMs, isFree: trial.status === 'unsupported' },
    );
  for (const tried of ranking.inOrder) observe(tried);
  const searching = <T>(step: () => T): T => {
    const startMs = performance.now();
    const result = step();
    job.usage.addPhase('search', performance.now() - startMs);
    job.reportPosition(search.position());
    return result;
  };
  const propose: Proposer['propose'] = () => {
    const proposal = searching(() => search.propose());
    return typeof proposal === 'string'
      ? proposal
      : { engine: at(plan.engines, proposal.engine), point: proposal.point };
  };

  // The end is shaped so that neither the cores nor the finals wait for one last compile.
  const lastFew = LAST_PER_COMPILER * session.parallelism;
  const next = search.learns || maxSeconds ? propose : withShortEnd(propose, lastFew, ranking);
  const isClosing = (): boolean =>
    plan.spec.timing.strategy === 'auto' &&
    ranking.ranked.length > 0 &&
    isTooLateToCompile(ranking, elapsedSeconds(), seconds);
  return {
    propose() {
      const proposal = isClosing() ? 'done' : next();
      if (proposal === 'done') options.onAllProposed();
      return proposal;
    },
    observe(tried) {
      options.budget.noteTrial();
      searching(() => observe(tried));
    },
    isTimeUp: () => elapsedSeconds() >= seconds,
    noteRemote: (count) => search.noteRemote(count),
  };
}

async function createSearch(
  trials: CaseTrials,
  job: JobResults,
  { history, first: earlier, elapsedSeconds }: SearchOptions & { elapsedSeconds(): number },
): Promise<Search> {
  const { plan, results, session } = trials;
  const siblings = job.siblingsOf(results);
  const finished = siblings.slice(0, siblings.indexOf(results));
  const { search: settings } = plan.spec;
  const maxTrials = settings.maxTrials && settings.maxTrials - trialsHeldBack(plan, siblings.length);
  // Where every config will be tried anyway, they keep their submitted order.
  const triesAll =
    plan.spaceSize <= (maxTrials ?? Number.POSITIVE_INFINITY) && !settings.maxSeconds && !settings.patience;
  const isInOrder = settings.strategy === 'exhaustive' || (settings.strategy === 'auto' && triesAll);
  const warm = isInOrder ? undefined : await warmStart(trials, finished, history);
  const first: Candidate[] = [
    ...plan.engines.flatMap((engine) => (engine.defaultPoint ? [{ engine, point: engine.defaultPoint }] : [])),
    ...(await earlierBaseline(trials, history)),
    ...(isInOrder ? [] : earlier),
    ...(triesAll ? [] : leadingCommonConfigs(finished, siblings, 1).map((common) => common.candidateIn(plan))),
    ...(warm?.winners ?? []),
    ...(isInOrder ? [] : plan.engines.flatMap((engine) => engine.guesses.map((point) => ({ engine, point })))),
  ];
  return new Search(
    plan.engines.map(({ space }) => space),
    { ...settings, maxTrials },
    {
      first: first.map(({ engine, point }) => ({ engine: plan.engines.indexOf(engine), point })),
      priors: warm?.priors,
      elapsedSeconds,
      onGiveUp: () => job.warn(SPARSE_SPACE),
      parallelism: session.parallelism,
    },
  );
}
