import { at, minBy } from '../util/collections.js';
import { allFinished } from '../util/promises.js';
import type { Random } from '../util/random.js';
import type { Clock } from './clock.js';
import { EXACT_TIMER, isCoarse, readsBackSlowly } from './coarse-timer.js';
import { isGain, isGainBelow, NEGLIGIBLE_SHARE, pairedGap, type Sampled, UNPAIRED_SHARE } from './gaps.js';
import {
  areTied,
  type Estimate,
  estimate,
  LAUNCH_ERROR_MS,
  relativeUncertainty,
  type Statistic,
} from './statistics.js';
import { type Measurement, NOISY_UNCERTAINTY, runsPerSpan, type Subject, TARGET_UNCERTAINTY } from './subject.js';

export const MAX_FINALISTS = 8;

const MIN_ROUNDS = 10;
/** Kernels slow enough to use up the time allowed get no more rounds than this. */
const MIN_SLOW_ROUNDS = 3;
const MAX_ROUNDS = 60;
const MAX_FINALS_MS = 400;
/** Rounds take several times as long with a coarse timer or slow read-backs, and no fewer will do. */
const POOR_TIMER_FINALS_MS = 1500;
/** A gain over the default that seems this large is worth more time, where it would otherwise be lost in the scatter. */
const LARGE_GAIN = { ratio: 1.5, maxFinalsMs: 3000 };
/** Little above the floor of the uncertainty: configs that are still tied at this are equal for all purposes. */
const SETTLED_UNCERTAINTY = 0.006;
/** The rounds go on while a gain over the default of this many times the margin could still be missed. */
const MISSED_MARGINS = 2;
/** A shorter run is slowed by the caches that its predecessor left, so each turn starts with one that is left out. */
const CACHE_SENSITIVE_MS = 5;
/** Among so many runs in one span, a slow first one does not show. */
const RUNS_THAT_HIDE_THE_FIRST = 256;

/** Whether a config, timed in screening, might really be faster than the best. */
export function mightWin(config: Estimate & { slowdown?: number }, best: Estimate): boolean {
  const lowestMs = (config.timeMs - (config.uncertaintyMs ?? 0)) / (config.slowdown ?? 1);
  return lowestMs <= best.timeMs * (1 + UNPAIRED_SHARE) + LAUNCH_ERROR_MS + (best.uncertaintyMs ?? 0);
}

export interface Finalist {
  subject: Subject;
  screenedMs: number;
  /** Whether it wins unless another is surely faster. */
  isDefault?: boolean;
}

type Standing = Estimate & Sampled & Pick<Finalist, 'isDefault'>;

export interface FinalsOptions {
  statistic: Statistic;
  random: Random;
  clock: Clock;
  /** No turn may start before the last has ended, whatever the timer. */
  isOneByOne?: boolean;
}

/**
 * Times the finalists in rounds, in a new order each time, so that whatever drifts meets them all alike.
 * All take part to the end: the early samples of one that left would not compare with the others' later ones.
 * Gives a measurement for each, in their order.
 */
export async function holdFinals(finalists: readonly Finalist[], options: FinalsOptions): Promise<Measurement[]> {
  const { statistic, random, clock } = options;
  const entries = finalists.map((finalist) => ({ ...finalist, samplesMs: [] as number[] }));
  const standings = (): Standing[] => entries.map((entry) => ({ ...entry, ...estimate(entry.samplesMs, statistic) }));
  const timer = finalists[0]?.subject.traits ?? EXACT_TIMER;
  const isPoor = isCoarse(timer) || readsBackSlowly(timer);
  const leastAllowedMs = isPoor ? POOR_TIMER_FINALS_MS : 0;
  const sample = async (entry: (typeof entries)[number]): Promise<unknown> =>
    entry.samplesMs.push(await takeTurn(entry));
  const startMs = clock.nowMs();
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    const order = random.shuffled(entries);
    // The device runs them in order all the same, and waits for neither a read-back nor the encoding of a long span.
    if (isPoor && !options.isOneByOne) await allFinished(order.map(sample));
    else for (const entry of order) await sample(entry);
    if (round < MIN_SLOW_ROUNDS) continue;
    const soFar = standings();
    if (clock.nowMs() - startMs >= Math.max(leastAllowedMs, allowedMs(soFar))) break;
    if (round >= MIN_ROUNDS && isDecided(soFar)) break;
  }
  const last = standings();
  return entries.map((entry, index) => {
    const converged = hasConverged(at(last, index));
    const runsPerSample = runsPerSpan(entry.subject, entry.screenedMs);
    const dropped = !converged && !areTied(at(last, index), fastest(last));
    return { samplesMs: entry.samplesMs, converged, dropped, runsPerSample };
  });
}

function fastest(standings: Standing[]): Standing {
  return minBy(standings, ({ timeMs }) => timeMs) as Standing;
}

function hasConverged(standing: Standing): boolean {
  return relativeUncertainty(standing) <= NOISY_UNCERTAINTY;
}

function allowedMs(standings: Standing[]): number {
  const leader = fastest(standings);
  const seemsLarge = standings.some(({ isDefault, timeMs }) => isDefault && timeMs >= leader.timeMs * LARGE_GAIN.ratio);
  return seemsLarge && !isDefaultJudged(leader, standings) ? LARGE_GAIN.maxFinalsMs : MAX_FINALS_MS;
}

function isDecided(standings: Standing[]): boolean {
  const leader = fastest(standings);
  const tied = standings.filter((other) => areTied(other, leader));
  const enough = tied.length === 1 ? TARGET_UNCERTAINTY : SETTLED_UNCERTAINTY;
  const arePrecise = tied.every((contender) => relativeUncertainty(contender) <= enough);
  const havePairsDecided = tied.every(hasConverged) && isUnbeaten(leader, standings);
  return (arePrecise || havePairsDecided) && isDefaultJudged(leader, standings);
}

/** Whether no other can be more than negligibly faster. Its own time is the one reported, so it must be known too. */
function isUnbeaten(leader: Standing, standings: Standing[]): boolean {
  return (
    relativeUncertainty(leader) <= Math.hypot(TARGET_UNCERTAINTY, LAUNCH_ERROR_MS / leader.timeMs) &&
    standings.every((other) => other === leader || isGainBelow(pairedGap(other, leader), NEGLIGIBLE_SHARE))
  );
}

function isDefaultJudged(leader: Standing, standings: Standing[]): boolean {
  const usual = standings.find(({ isDefault }) => isDefault);
  if (!usual || usual === leader) return true;
  const gap = pairedGap(leader, usual);
  const rivals = standings.filter(({ timeMs }) => timeMs < usual.timeMs).length;
  return isGain(gap, rivals) || isGainBelow(gap, MISSED_MARGINS * gap.margin);
}

/** One sample: those of one submit share their error, so more of them would only make the time look certain. */
async function takeTurn({ subject, screenedMs }: Finalist): Promise<number> {
  const runs = runsPerSpan(subject, screenedMs);
  const leftOut = screenedMs < CACHE_SENSITIVE_MS && runs < RUNS_THAT_HIDE_THE_FIRST ? 1 : 0;
  return at(await subject.timer('finals').take(leftOut + 1, runs), leftOut);
}
