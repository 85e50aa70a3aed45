import { isTooLateToCompile, withShortEnd } from './compile-times.js';
import type { CaseContext } from './context.js';
import type { Gathering } from './gathering.js';
import type { Proposer } from './sweep.js';

/** So many configs at the end of a fixed list may change places. */
const LAST_PER_COMPILER = 4;

export interface WindDown {
  /** Whether the search's choices depend on results. */
  learns: boolean;
  elapsedSeconds(): number;
  limitSeconds: number;
  gathering: Gathering;
}

/** Shapes the end of a search, so that neither the cores nor the finals wait for one last compile. */
export function windingDown(
  { plan, bench, ledger: { standings } }: CaseContext,
  propose: Proposer['propose'],
  { learns, elapsedSeconds, limitSeconds, gathering }: WindDown,
): Proposer['propose'] {
  const { search, timing } = plan.spec;
  const isClosing = (): boolean =>
    timing.strategy === 'auto' &&
    standings.ranked.length > 0 &&
    isTooLateToCompile(standings, elapsedSeconds(), limitSeconds);
  const lastFew = LAST_PER_COMPILER * bench.stations.compilerCount;
  const next = learns || search.maxSeconds ? propose : withShortEnd(propose, lastFew, standings);
  return () => {
    const proposal = isClosing() ? 'done' : next();
    if (proposal === 'done') gathering.update();
    return proposal;
  };
}
