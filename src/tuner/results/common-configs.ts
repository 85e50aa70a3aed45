import type { CasePlan } from '../../plan/job/case-plan.js';
import type { Engine } from '../../plan/kernel/engine.js';
import type { Point } from '../../space/space.js';
import { isGain, meanGap } from '../../timing/gaps.js';
import { mean } from '../../timing/statistics.js';
import { at, minBy } from '../../util/collections.js';
import { gapBetween } from './gains.js';
import { type Candidate, isEligible, keyOf, MAX_RIVALS, type Ranking, type TimedCandidate } from './ranking.js';

/** Where a config has not been tried, it is taken to reach this share of the best. Being optimistic favours one-offs. */
const UNTRIED_SHARE = 0.7;

/** A config, judged over many cases. */
export interface CommonConfig {
  /** Its entry in the first case that has one. */
  entry: TimedCandidate;
  engineName: string;
  point: Point;
  candidateIn(plan: CasePlan): Candidate;
  /** Its entry in each case, where it has been tried. */
  entries: (TimedCandidate | undefined)[];
  /** Its speed in each case, relative to the yardstick. */
  shares: number[];
  score: number;
  isComplete: boolean;
}

export interface Judgement {
  /** Best first. None of them failed in any case. */
  commonConfigs: CommonConfig[];
  /** The default that shares are relative to. Without one, they are relative to each case's best. */
  usual: CommonConfig | undefined;
}

/** Scores configs by their mean speed relative to the default, or to each case's best where no default is ok in all. */
export function judge(cases: readonly Ranking[]): Judgement {
  const bestMs = cases.map(({ winner }) => winner?.trial.timeMs ?? 0);
  const candidates = new Map(cases.toReversed().flatMap(({ ranked }) => ranked.map((entry) => [keyOf(entry), entry])));
  const scoreAgainst = (yardstickMs: number[], [key, entry]: [string, TimedCandidate]): CommonConfig[] => {
    const tried = cases.map((ranking) => ranking.get(key));
    if (tried.some((other) => other && (other.trial.status !== 'ok' || !isEligible(other as TimedCandidate))))
      return [];
    const entries = tried as (TimedCandidate | undefined)[];
    const shares = entries.map(
      (other, index) => at(yardstickMs, index) / (other?.trial.timeMs ?? at(bestMs, index) / UNTRIED_SHARE),
    );
    const { engine, point } = entry;
    const candidateIn = ({ engines }: CasePlan): Candidate => ({
      engine: engines.find(({ name }) => name === engine.name) as Engine,
      point,
    });
    return [
      {
        entry,
        engineName: engine.name,
        point,
        candidateIn,
        entries,
        shares,
        score: mean(shares),
        isComplete: entries.every(Boolean),
      },
    ];
  };
  const defaults = (cases[0]?.defaults ?? []).flatMap((entry) => scoreAgainst(bestMs, [keyOf(entry), entry]));
  const usual = minBy(
    defaults.filter(({ isComplete }) => isComplete),
    ({ score }) => -score,
  );
  const yardstickMs = usual?.entries.map((entry) => entry?.trial.timeMs ?? 0) ?? bestMs;
  const commonConfigs = [...candidates].flatMap((candidate) => scoreAgainst(yardstickMs, candidate));
  return {
    commonConfigs: commonConfigs.sort((left, right) => right.score - left.score),
    usual: usual && commonConfigs.find(({ entry }) => keyOf(entry) === keyOf(usual.entry)),
  };
}

/** The first of the `complete` configs that is surely faster over all cases than `usual`, or else that. */
export function chooseCommon(
  complete: readonly CommonConfig[],
  usual: CommonConfig | undefined,
  isSoftware: boolean,
): CommonConfig | undefined {
  if (!usual) return complete[0];
  const rivals = complete.filter(({ score }) => score > usual.score).slice(0, MAX_RIVALS);
  const isFaster = ({ entries }: CommonConfig): boolean => {
    const gaps = entries.map((entry, index) =>
      gapBetween(entry as TimedCandidate, usual.entries[index] as TimedCandidate, isSoftware),
    );
    return isGain(meanGap(gaps), rivals.length);
  };
  return rivals.find(isFaster) ?? usual;
}
