import { type Parameter, type Point, pointKey } from '../../space/space.js';
import { at, clamp, range } from '../../util/collections.js';
import type { Result } from '../strategy.js';
import { type Feature, featuresOf, oddnessOf } from './features.js';
import { fitKernel } from './fit.js';
import { dot, type Input, type Kernel, SELF_COVARIANCE } from './kernel.js';
import { Process, type Projection } from './process.js';
import { expectedGain, targetScale } from './targets.js';

/** An estimate of a config's target from outside this search's results. */
export type Hint = (point: Point) => number;

/** A config as the model sees it. Its projection holds until the next `rebuild`. */
export interface Prospect extends Projection {
  point: Point;
  /** Its target as expected before any result. */
  guess: number;
}

interface Member {
  key: string;
  guess: number;
}

/** A rebuilt model holds no more results than this, and a fit sees fewer: their cost grows with the cube. */
const MAX_KEPT = 160;
const MAX_FITTED = 100;
/** As a share of the targets' variance. */
const EXPECTED_NOISE = 0.01;
/** How much slower sizes other than powers of two are expected to be, in standard deviations. Results overrule it. */
const ODDNESS_PENALTY = 0.6;
/** Hints are features, so the fit can discard a poor one. Part of their mean is also the model's first guess. */
const HINT_WEIGHT = 1;
const HINT_TRUST = 0.3;
/** Targets are standardised, so this brings hints to about the range of other features. */
const HINT_SPAN = 4;
/** No config is ruled out for good. */
const MIN_SUCCESS_CHANCE = 0.02;
/** The power of that chance that a gain is weighed by. A regression on failures understates sharp borders. */
const CAUTION = 2;
/** The targets' variance as expected before any result. It counts as one result would. */
const EXPECTED_VARIANCE = 0.5;

/** Of a ranking, the leaders and an even spread of the rest. */
function thin<T>(ranked: readonly T[], count: number): readonly T[] {
  if (ranked.length <= count) return ranked;
  const leaders = Math.floor(count / 2);
  const stride = (ranked.length - leaders) / (count - leaders);
  return range(count).map((rank) =>
    at(ranked, rank < leaders ? rank : Math.floor(leaders + (rank - leaders) * stride)),
  );
}

/** Predicts a config's time, with its uncertainty, and its chance of failing. */
export class Surrogate {
  private readonly features: Feature[];
  private readonly oddness: (point: Point) => number;
  private readonly expected: Kernel;
  private kernel: Kernel;
  private process: Process;
  private members: Member[] = [];
  private results = new Map<string, Result>();

  constructor(
    parameters: readonly Parameter[],
    private readonly hints: readonly Hint[] = [],
  ) {
    this.features = featuresOf(parameters);
    this.oddness = oddnessOf(parameters);
    const weights = [...this.features.map(({ weight }) => weight), ...hints.map(() => HINT_WEIGHT / hints.length)];
    this.expected = { weights, noise: EXPECTED_NOISE };
    this.kernel = this.expected;
    this.process = new Process(this.kernel);
  }

  prospectOf(point: Point): Prospect {
    const input = this.features.map((feature) => feature.of(point));
    let guess = ODDNESS_PENALTY * this.oddness(point);
    for (const hint of this.hints) {
      const hinted = hint(point);
      input.push(hinted / HINT_SPAN);
      guess += (HINT_TRUST * hinted) / this.hints.length;
    }
    return { input, loadings: [], variance: SELF_COVARIANCE, point, guess };
  }

  /** Takes a config in, with or without a result. */
  add(point: Point): void {
    const { input, guess } = this.prospectOf(point);
    this.process.add(input);
    this.members.push({ key: pointKey(point), guess });
  }

  record(result: Result): void {
    this.results.set(pointKey(result.point), result);
  }

  /** Starts afresh from a ranking and the configs under way, with the kernel fitted anew. */
  *rebuild(ranked: readonly Result[], pending: readonly Point[]): Generator<'later', void> {
    const kept = thin([...ranked], MAX_KEPT);
    const fitted = thin(kept, MAX_FITTED);
    const targetOf = targetScale(kept);
    const prospects = fitted.map(({ point }) => this.prospectOf(point));
    const inputs: Input[] = prospects.map(({ input }) => input);
    const targets = fitted.map(({ timeMs }, index) => targetOf(timeMs) - at(prospects, index).guess);
    this.kernel = yield* fitKernel(this.expected, this.kernel, inputs, targets);
    this.process = new Process(this.kernel);
    this.members = [];
    for (const result of kept) {
      this.add(result.point);
      this.record(result);
    }
    for (const point of pending) this.add(point);
    yield 'later';
  }

  /** Rates a config by the gain that trying it should bring. It holds until the next config is added. */
  rater(): (prospect: Prospect) => number {
    const { results, known, times, best } = this.evidence();
    const failures = known.some(({ timeMs }) => timeMs === undefined)
      ? this.process.surprises(results.map((result) => result && +(result.timeMs === undefined)))
      : undefined;
    const scale = (dot(times, times, times.length) + EXPECTED_VARIANCE) / (known.length + 1);
    return (prospect) => {
      const { loadings, variance } = this.process.update(prospect);
      const mean = prospect.guess + dot(loadings, times, times.length);
      const success = failures ? 1 - dot(loadings, failures, failures.length) : 1;
      return expectedGain(best, mean, Math.sqrt(scale * variance)) * clamp(success, MIN_SUCCESS_CHANCE, 1) ** CAUTION;
    };
  }

  /** Its predictions, for another search to start from. */
  asHint(): Hint {
    const predict = this.process.predictor(this.evidence().times);
    return (point) => {
      const { input, guess } = this.prospectOf(point);
      return guess + predict(input);
    };
  }

  private evidence(): { results: (Result | undefined)[]; known: Result[]; times: number[]; best: number } {
    const results = this.members.map(({ key }) => this.results.get(key));
    const known = results.filter((result) => result !== undefined);
    const targetOf = targetScale(known);
    const times = this.process.surprises(
      results.map((result, index) => result && targetOf(result.timeMs) - at(this.members, index).guess),
    );
    const levels =
      known.length > 0 ? known.map(({ timeMs }) => targetOf(timeMs)) : this.members.map(({ guess }) => guess);
    return { results, known, times, best: Math.min(0, ...levels) };
  }
}
