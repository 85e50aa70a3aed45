import { sum } from '../../util/collections.js';
import { keyOfValues } from '../analysis/task.js';
import type { Config } from '../api.js';
import { formatRatio, plural } from '../format.js';

export interface Estimate {
  timeMs: number;
  uncertaintyMs?: number;
}

/** How a job did at one problem. */
export interface Outcome {
  case?: number;
  problem: Config;
  best?: Estimate;
  /** The time there of the job's config for all cases. */
  common?: { timeMs: number };
}

export interface Pairing {
  a: Outcome;
  b: Outcome;
  /** What is compared, where both have a time. */
  times?: [Estimate, Estimate];
}

export interface Comparison {
  /** The problems that both have. */
  pairings: Pairing[];
  /** Whether the times are those of the configs for all cases, rather than of each case's own winner. */
  isOfCommon: boolean;
  verdict: string;
}

/** Undefined where the two differ by no more than their noise. */
export function fasterOf([a, b]: [Estimate, Estimate]): 'A' | 'B' | undefined {
  if (Math.abs(a.timeMs - b.timeMs) <= Math.hypot(a.uncertaintyMs ?? 0, b.uncertaintyMs ?? 0)) return undefined;
  return a.timeMs < b.timeMs ? 'A' : 'B';
}

export function describeGap(times: [Estimate, Estimate]): string | undefined {
  const [a, b] = times;
  const faster = fasterOf(times);
  const ratio = formatRatio(Math.max(a.timeMs / b.timeMs, b.timeMs / a.timeMs));
  return faster && `${faster} is ${ratio} as fast as ${faster === 'A' ? 'B' : 'A'}`;
}

/** A result gives no uncertainty for the common config, so it is taken to be as noisy as the case's winner. */
function timeOf({ best, common }: Outcome, isOfCommon: boolean): Estimate | undefined {
  if (!isOfCommon || !best || !common) return best;
  return { timeMs: common.timeMs, uncertaintyMs: ((best.uncertaintyMs ?? 0) * common.timeMs) / best.timeMs };
}

function total(times: Estimate[]): Estimate {
  const variance = sum(times.map(({ uncertaintyMs = 0 }) => uncertaintyMs ** 2));
  return { timeMs: sum(times.map(({ timeMs }) => timeMs)), uncertaintyMs: Math.sqrt(variance) };
}

function verdictOn(pairings: Pairing[], isWhole: boolean): string {
  if (pairings.length === 0) return 'Their problems differ, so they are not ranked.';
  const timed = pairings.flatMap(({ times }) => (times ? [times] : []));
  if (timed.length === 0) return 'Only jobs that both have an ok trial can be ranked.';
  const gap = describeGap([total(timed.map(([a]) => a)), total(timed.map(([, b]) => b))]);
  const isAll = isWhole && timed.length === pairings.length;
  const extent = isAll
    ? `all ${timed.length} cases`
    : `the ${plural(timed.length, 'problem')} that both have a time for`;
  if (isAll && timed.length === 1) return `${gap ?? 'The best times differ by no more than their noise'}.`;
  if (timed.length === 1) return `Over ${extent}, ${gap ?? 'the times differ by no more than their noise'}.`;
  const verdict = gap ? `${gap}, by mean time` : 'the mean times differ by no more than their noise';
  const wins = (side: string): number => timed.filter((times) => fasterOf(times) === side).length;
  return `Over ${extent}, ${verdict}. A is faster in ${wins('A')} of them, and B in ${wins('B')}.`;
}

/** Times are compared only at the same problem. */
export function compare(ofA: Outcome[], ofB: Outcome[]): Comparison {
  const inB = new Map(ofB.map((outcome) => [keyOfValues(outcome.problem), outcome]));
  const pairs = ofA.flatMap((a) => {
    const b = inB.get(keyOfValues(a.problem));
    return b ? { a, b } : [];
  });
  const isOfCommon = pairs.length > 1 && pairs.every(({ a, b }) => !a.best || !b.best || (a.common && b.common));
  const pairings = pairs.map(({ a, b }): Pairing => {
    const [left, right] = [timeOf(a, isOfCommon), timeOf(b, isOfCommon)];
    return { a, b, times: left && right && [left, right] };
  });
  const isWhole = pairs.length === ofA.length && new Set(pairs.map(({ b }) => b)).size === inB.size;
  return { pairings, isOfCommon, verdict: verdictOn(pairings, isWhole) };
}
