import { at, clamp } from '../../util/collections.js';
import { covarianceSlope, distance, dot, gap, type Input, type Kernel } from './kernel.js';
import { Process } from './process.js';

/** Each fit goes on from the last, so a few steps are enough. */
const STEPS = 8;
/** Rprop's steps, in a setting's logarithm: they grow while the direction holds, and shrink when it turns. */
const FIRST_STEP = 0.4;
const STEP_GROWTH = 1.2;
const STEP_SHRINKAGE = 0.5;
/** The spread of the prior on each setting's logarithm. It keeps a few results from being over-read. */
const PRIOR_SPREAD = 0.8;
/** Keeps the covariance matrix well conditioned. */
const MAX_LOG_RATIO = 6;

/** Of the log marginal likelihood, by the logarithm of each weight and then of the noise. */
function gradient(kernel: Kernel, inputs: readonly Input[], targets: readonly number[]): number[] {
  const { weights, noise } = kernel;
  const count = inputs.length;
  const process = new Process(kernel);
  for (const input of inputs) process.add(input);
  const surprises = process.surprises(targets);
  const scale = dot(surprises, surprises, count) / count || 1;
  const columns = process.inverseColumns();
  const pulls = process.pulls(surprises, columns);
  const slopes = weights.map(() => 0);
  let noiseSlope = 0;
  for (const [row, input] of inputs.entries()) {
    const column = at(columns, row);
    const pull = at(pulls, row) / scale;
    noiseSlope += (pull * at(pulls, row) - dot(column, column, column.length)) / 2;
    for (let other = 0; other < row; other++) {
      const otherInput = inputs[other] as Input;
      const misfit = pull * (pulls[other] as number) - dot(column, columns[other] as number[], column.length);
      const slope = misfit * covarianceSlope(distance(weights, input, otherInput));
      for (let feature = 0; feature < slopes.length; feature++) {
        (slopes[feature] as number) += slope * gap(input[feature] as number, otherInput[feature] as number);
      }
    }
  }
  return [...slopes.map((slope, feature) => slope * at(weights, feature)), noiseSlope * noise];
}

/** Climbs from `start` towards the most probable kernel, by Rprop. It gives way after each step. */
export function* fitKernel(
  expected: Kernel,
  start: Kernel,
  inputs: readonly Input[],
  targets: readonly number[],
): Generator<'later', Kernel> {
  const centres = [...expected.weights, expected.noise];
  const settings = [...start.weights, start.noise].map((value, index) => {
    const centre = at(centres, index);
    return { centre, logRatio: Math.log(value / centre), step: FIRST_STEP, direction: 0 };
  });
  let kernel = start;
  for (let round = 0; round < STEPS; round++) {
    const slopes = gradient(kernel, inputs, targets);
    const values = settings.map((setting, index) => {
      const direction = Math.sign(at(slopes, index) - setting.logRatio / PRIOR_SPREAD ** 2);
      if (round > 0) setting.step *= direction === setting.direction ? STEP_GROWTH : STEP_SHRINKAGE;
      setting.direction = direction;
      setting.logRatio = clamp(setting.logRatio + direction * setting.step, -MAX_LOG_RATIO, MAX_LOG_RATIO);
      return setting.centre * Math.exp(setting.logRatio);
    });
    kernel = { weights: values.slice(0, -1), noise: at(values, values.length - 1) };
    yield 'later';
  }
  return kernel;
}
