import { median } from '../../timing/statistics.js';
import { clamp, sum } from '../../util/collections.js';
import type { Candidate, Ranking, TimedCandidate } from '../results/ranking.js';
import { traitsOf } from '../results/ranking.js';
import type { Proposer } from '../trials/sweep.js';

/** The leaders, since a search that learns proposes more of their kind. */
const TYPICAL_OF = 16;
/** A runner's first compile can include seconds of preparing a host check, which the next would not. */
const MOST_GIVEN_UP = 0.2;
/** A config's instrumented form takes about so many times as long to compile. Up to `lateSeconds` need no room. */
const AUDIT = { compiles: 3, lateSeconds: 1 };

function compiledHere({ trial }: TimedCandidate): boolean {
  return !trial.reusedFrom && trial.compileMs > 0;
}

/** About how long the next config will take to compile. 0 until some have. */
function typicalCompileMs({ ranked }: Ranking): number {
  const timesMs = ranked
    .slice(0, TYPICAL_OF)
    .filter(compiledHere)
    .map(({ trial }) => trial.compileMs);
  return timesMs.length > 0 ? median(timesMs) : 0;
}

/** Whether a config that is proposed now would leave too little of the time to compile the finalists and the audit. */
export function isTooLateToCompile(ranking: Ranking, elapsedSeconds: number, limitSeconds: number): boolean {
  const own = typicalCompileMs(ranking) / 1000;
  const needs = [own, AUDIT.compiles * own - AUDIT.lateSeconds];
  return elapsedSeconds + sum(needs.map((seconds) => clamp(seconds, 0, MOST_GIVEN_UP * limitSeconds))) >= limitSeconds;
}

/** Rates a config by how much longer than usual the others took that share each of its values. */
function slownessIn({ ranked }: Ranking): (candidate: Candidate) => number {
  const compiled = ranked.filter(compiledHere);
  const usual = sum(compiled.map(({ trial }) => Math.log(trial.compileMs))) / compiled.length;
  const tallies = new Map<string, { excess: number; count: number }>();
  for (const entry of compiled) {
    for (const trait of traitsOf(entry)) {
      const { excess = 0, count = 0 } = tallies.get(trait) ?? {};
      tallies.set(trait, { excess: excess + Math.log(entry.trial.compileMs) - usual, count: count + 1 });
    }
  }
  return (candidate) =>
    sum(
      traitsOf(candidate)
        .flatMap((trait) => tallies.get(trait) ?? [])
        .map(({ excess, count }) => excess / count),
    );
}

/**
 * Gives the same configs, but the last `count` with the slowest to compile first: a long compile at the very end would
 * leave all other cores waiting. Only for a search whose choices depend on neither results nor time.
 */
export function withShortEnd(propose: Proposer['propose'], count: number, ranking: Ranking): Proposer['propose'] {
  const ahead: Candidate[] = [];
  let isSorted = false;
  return () => {
    // It gets one further ahead at each call, so the first trial does not wait for all of them.
    const proposals = ahead.length < count ? [propose(), propose()] : [propose()];
    ahead.push(...proposals.filter((proposal) => typeof proposal !== 'string'));
    if (proposals.at(-1) === 'done' && !isSorted) {
      const slownessOf = slownessIn(ranking);
      ahead.sort((left, right) => slownessOf(right) - slownessOf(left));
      isSorted = true;
    }
    return ahead.shift() ?? proposals.at(-1) ?? 'done';
  };
}
