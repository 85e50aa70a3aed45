import { formatError, formatTolerance } from '../../data/error-text.js';
import { placeAt } from '../../data/layout.js';
import { SCALARS, toScalar } from '../../data/scalars.js';
import { locator, texelOf } from '../../data/texture-formats.js';
import type { Scalar } from '../../spec/job/buffer-spec.js';
import type { TextureShape } from '../../spec/job/texture-spec.js';
import type { PassingTolerance, TrialError } from '../../spec/results/trial.js';
import type { Comparison } from './comparison.js';
import { type Errors, errorBetween, type Rules } from './rules.js';

/** Past this, a relative tolerance would let almost anything pass. */
const MAX_PASSING_RTOL = 0.1;

/** What a comparison found. `byte` is where the first scalar that differs starts. */
export interface Difference {
  byte: number;
  got: Scalar;
  want: Scalar;
  mismatches: number;
  /** Undefined where only the first scalar's is known. */
  errors: Errors | undefined;
}

/** `tally` says how much differs, as a sentence. */
export function describeMismatch(comparison: Comparison, difference: Difference, tally: string): TrialError {
  const { byte, got, want, mismatches, errors } = difference;
  const { element, ...place } = placeOf(comparison, byte);
  const fault =
    got === 'NaN' && want === 'NaN'
      ? `${element} is NaN, and a NaN passes only where "expect" asks for one or the fill left it.`
      : `${element} is ${got}, but should be ${want}.`;
  const passingTolerance = errors?.areAllNear ? toleranceFor(errors, comparison.rules) : undefined;
  const sentences = [
    fault,
    tally,
    ...(errors && Number.isFinite(errors.absolute) ? [`The largest error is ${formatError(errors.absolute)}.`] : []),
    ...(passingTolerance ? [`It would pass with ${formatTolerance(passingTolerance)}.`] : []),
  ];
  return {
    message: sentences.join(' '),
    cause: 'mismatch',
    buffer: comparison.name,
    ...place,
    got,
    want,
    mismatches,
    maxError: toScalar(errors?.absolute ?? errorBetween(Number(got), Number(want))),
    ...(passingTolerance && { passingTolerance }),
  };
}

/** Where the right contents are at fault themselves. */
export function describeComputedNaNs(comparison: Comparison): TrialError | undefined {
  const { count: mismatches, firstByte: byte } = comparison.computedNaNs;
  if (mismatches === 0) return undefined;
  const errors = { absolute: Number.POSITIVE_INFINITY, relative: Number.POSITIVE_INFINITY, areAllNear: false };
  const tally = `${mismatches} of ${comparison.scalarCount} elements are such NaNs.`;
  return describeMismatch(comparison, { byte, got: 'NaN', want: 'NaN', mismatches, errors }, tally);
}

function placeOf(
  { name, contents, layout }: Comparison,
  byte: number,
): { element: string } & Pick<TrialError, 'index' | 'member' | 'texel' | 'channel' | 'mipLevel'> {
  const index = Math.floor(byte / SCALARS[contents.type].bytes);
  if (contents.texture) {
    const place = placeIn(contents.texture, index);
    const level = place.mipLevel === undefined ? '' : ` at mip level ${place.mipLevel}`;
    return { element: `${name}(${place.texel.join(', ')}).${place.channel}${level}`, index, ...place };
  }
  const { path, member } = placeAt(layout, byte);
  // Past the end of its variable, a buffer has only its own indexes.
  const isPast = 'members' in layout && !member && byte >= (layout.members[0]?.size ?? 0);
  return { element: isPast ? `${name}[${index}]` : name + path, index, ...(member && { member }) };
}

function placeIn(texture: TextureShape, index: number): { texel: number[]; channel: string; mipLevel?: number } {
  const [x = 0, y = 0, z = 0, channel = 0, mipLevel] = locator(texture)(index);
  const axes = texture.size[2] > 1 ? 3 : Number.parseInt(texture.dimension, 10);
  return {
    texel: [x, y, z].slice(0, axes),
    channel: texelOf(texture.format).channels.charAt(channel),
    ...(texture.mipLevels && { mipLevel }),
  };
}

/** A stated tolerance holds for all members and ends their floors, so it must also cover what passes now. */
function toleranceFor({ absolute, relative }: Errors, rules: Rules): PassingTolerance {
  const all = [...rules.values()];
  const atol = roundUp(Math.max(absolute, ...all.map((rule) => rule.atol + rule.floor)));
  const rtol = roundUp(Math.max(relative, ...all.map((rule) => rule.rtol)));
  return rtol <= MAX_PASSING_RTOL && all.every(({ floor }) => floor === 0) ? { atol, rtol } : { atol };
}

/** To two digits, with room for the device's rounding. */
function roundUp(value: number): number {
  const step = 10 ** (Math.floor(Math.log10(value)) - 1);
  return Number((Math.ceil((value * 1.001) / step) * step).toPrecision(2));
}
