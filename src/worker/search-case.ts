import { type Candidate, Search } from '../search/search.js';
import type { Store } from '../store/store.js';
import { at } from '../util/collections.js';
import type { CaseLedger } from './case-ledger.js';
import { leadingGeneralists, trialsHeldBack } from './common-config.js';
import type { CaseContext } from './context.js';
import { Gathering } from './gathering.js';
import { retimeLentLeaders, settleLeaders } from './leaders.js';
import type { Lender } from './lender.js';
import { earlierBaseline, earlierCourse } from './openers.js';
import { Spread, type SpreadProposer } from './spread.js';
import { type Entrant, type Entry, keyOf } from './standings.js';
import { inTurn, type Proposer, Sweep } from './sweep.js';
import { warmStart } from './warm-start.js';
import { windingDown } from './wind-down.js';

const SPARSE_SPACE = {
  code: 'sparse-space',
  message:
    'The search ended after a long stretch without an allowed config, and may have missed some. Narrow the parameters.',
};

/** Searches one case, from its stored trials on, and settles its leaders. */
export async function searchCase(context: CaseContext, store: Store, lender?: Lender): Promise<void> {
  const { plan, ledger, job } = context;
  const hostRate = plan.hostBytesPerSecond();
  ledger.hostGbPerSecond = hostRate && hostRate / 1e9;
  const { course, hadSameBudget } = await earlierCourse(context, store);
  const gathering = new Gathering(context);
  try {
    if (hadSameBudget) {
      const untried = course.filter((entrant) => !ledger.standings.get(keyOf(entrant)));
      await new Sweep(context, inTurn(untried)).run();
    } else await searchOn(context, store, { course, gathering, lender });
    gathering.update();
    if (plan.spec.timing.strategy === 'auto') await job.phases.time('finals', () => settleLeaders(context));
    else await retimeLentLeaders(context);
  } finally {
    gathering.end();
  }
}

async function searchOn(
  context: CaseContext,
  store: Store,
  { course, gathering, lender }: { course: Entrant[]; gathering: Gathering; lender?: Lender },
): Promise<void> {
  const { plan, ledger, job } = context;
  const siblings = job.siblingsOf(ledger);
  const finished = siblings.slice(0, siblings.indexOf(ledger));
  // Each case has an equal share of the time that is left, and a job without cases all of it from its start.
  const startSeconds = job.casesDone === 0 ? 0 : job.phases.elapsedMs / 1000;
  const seconds =
    ((plan.spec.search.maxSeconds ?? Number.POSITIVE_INFINITY) - startSeconds) / (job.cases.length - job.casesDone);
  const elapsedSeconds = (): number => job.phases.elapsedMs / 1000 - startSeconds;

  const search = await job.phases.time('search', () =>
    createSearch(context, store, { finished, course, elapsedSeconds }),
  );
  const observe = ({ trial, ...entrant }: Entry): void =>
    search.observe(candidateOf(context, entrant), { timeMs: trial.timeMs, isFree: trial.status === 'unsupported' });
  const searching = <T>(step: () => T): T => {
    const startMs = performance.now();
    const result = step();
    job.phases.add('search', performance.now() - startMs);
    job.position = search.position();
    return result;
  };
  for (const entry of ledger.standings.inOrder) observe(entry);
  const propose: Proposer['propose'] = () => {
    const proposal = searching(() => search.propose());
    return typeof proposal === 'string'
      ? proposal
      : { engine: at(plan.engines, proposal.engine), point: proposal.point };
  };
  const proposer: SpreadProposer = {
    propose: windingDown(context, propose, { learns: search.learns, elapsedSeconds, limitSeconds: seconds, gathering }),
    observe: (entry) => searching(() => observe(entry)),
    isTimeUp: () => elapsedSeconds() >= seconds,
    noteLent: (count) => search.noteLent(count),
  };
  await (lender ? new Spread(context, proposer, lender) : new Sweep(context, proposer)).run();
}

async function createSearch(
  context: CaseContext,
  store: Store,
  { finished, course, elapsedSeconds }: { finished: CaseLedger[]; course: Entrant[]; elapsedSeconds: () => number },
): Promise<Search> {
  const { plan, job, bench, ledger } = context;
  const siblings = job.siblingsOf(ledger);
  const { search: settings } = plan.spec;
  const maxTrials = settings.maxTrials && settings.maxTrials - trialsHeldBack(plan, siblings.length);
  // Where every config will be tried anyway, they keep their submitted order.
  const triesAll = plan.spaceSize <= (maxTrials ?? Number.POSITIVE_INFINITY) && !settings.maxSeconds;
  const isInOrder = settings.strategy === 'exhaustive' || (settings.strategy === 'auto' && triesAll);
  const warm = isInOrder ? undefined : await warmStart(context, finished, store);
  const first: Entrant[] = [
    ...plan.engines.flatMap((engine) => (engine.defaultPoint ? [{ engine, point: engine.defaultPoint }] : [])),
    ...(await earlierBaseline(context, store)),
    ...(isInOrder ? [] : course),
    ...(triesAll ? [] : leadingGeneralists(finished, siblings, 1).map((generalist) => generalist.entrantIn(plan))),
    ...(warm?.winners ?? []),
  ];
  return new Search(
    plan.engines.map(({ space }) => space),
    { ...settings, maxTrials },
    {
      first: first.map((entrant) => candidateOf(context, entrant)),
      priors: warm?.priors,
      elapsedSeconds,
      onGiveUp: () => job.warn(SPARSE_SPACE),
      parallelism: bench.stations.compilerCount,
    },
  );
}

function candidateOf({ plan }: CaseContext, { engine, point }: Entrant): Candidate {
  return { engine: plan.engines.indexOf(engine), point };
}
