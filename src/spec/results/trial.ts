import { type Static, Type } from '@sinclair/typebox';
import { HAZARDS } from '../../util/hazards.js';
import { Scalar } from '../job/buffer-spec.js';
import { Choice, Closed, Config } from '../schema.js';
import { Requirements } from './requirements.js';

const FAILURES = ['unsupported', 'compile-error', 'runtime-error', 'wrong-result', 'timeout', 'device-lost'] as const;

export const FailureStatus = Choice(FAILURES);
export type FailureStatus = Static<typeof FailureStatus>;

export const TrialStatus = Choice(['ok', ...FAILURES]);
export type TrialStatus = Static<typeof TrialStatus>;

export const PassingTolerance = Closed(
  { atol: Type.Number(), rtol: Type.Optional(Type.Number()) },
  { description: 'After a near miss: the output would pass with either of these as its own.' },
);
export type PassingTolerance = Static<typeof PassingTolerance>;

export const TrialError = Closed({
  message: Type.String(),
  ...Type.Partial(
    Type.Object({
      cause: Choice(HAZARDS, { description: 'Why the status is wrong-result.' }),
      file: Type.String({ description: 'The included file that the line is in, or else the sourceName.' }),
      line: Type.Integer({ description: 'In the source as submitted, from 1.' }),
      column: Type.Integer(),
      sourceLine: Type.String({ description: 'The text of that line.' }),
      limit: Type.String({ description: 'The name of the limit that was passed.' }),
      value: Type.Number({ description: "The limit's value." }),
      requested: Type.Number({ description: 'The value asked for.' }),
      feature: Type.String({ description: 'The feature that the device or the target lacks.' }),
      buffer: Type.String(),
      variable: Type.String({ description: "The shader's variable that is overrun or raced on." }),
      length: Type.Integer({ description: 'With out-of-bounds: the length that index is past.' }),
      index: Type.Integer({ description: 'The first element that differs, or the lowest index out of bounds.' }),
      member: Type.String({ description: "In a struct, the name of that element's member." }),
      texel: Type.Array(Type.Integer(), { description: "In a texture, that element's coordinates." }),
      channel: Type.String({ description: 'In a texture, its channel: r, g, b, a, or * for a packed texel.' }),
      mipLevel: Type.Integer({ description: 'In a texture that has several, its level.' }),
      got: Scalar,
      want: Scalar,
      mismatches: Type.Integer(),
      maxError: Type.Union(Scalar.anyOf, {
        description: 'The largest absolute error among them. "Infinity" where one is a NaN or an infinity.',
      }),
      passingTolerance: PassingTolerance,
      outvotedBy: Closed(
        { engine: Type.String(), config: Config },
        { description: 'On a first baseline that other configs outvoted: the baseline that replaced it.' },
      ),
      iteration: Type.Integer({ description: 'The timed run that failed, from 0.' }),
    }),
  ).properties,
});
export type TrialError = Static<typeof TrialError>;

export const Trial = Closed({
  engine: Type.String(),
  config: Config,
  part: Type.Optional(Type.String()),
  case: Type.Optional(Type.Integer({ description: "Its position in the job's cases." })),
  status: TrialStatus,
  timeMs: Type.Optional(Type.Number({ description: "The job's statistic of the samples. Only where ok." })),
  uncertaintyMs: Type.Optional(Type.Number({ description: 'Half the width of a 95 % interval around timeMs.' })),
  samplesMs: Type.Array(Type.Number(), { description: 'In order, warm-up left out.' }),
  converged: Type.Boolean(),
  dropped: Type.Optional(Type.Boolean({ description: 'Its timing stopped early, as it was not among the leaders.' })),
  finalist: Type.Optional(Type.Boolean({ description: 'Its samples come from the interleaved finals.' })),
  finalsId: Type.Optional(
    Type.String({ description: 'The same for trials whose samples come from the same rounds, and so are paired.' }),
  ),
  runsPerSample: Type.Optional(Type.Integer({ description: 'How many runs shared a timed span, where several did.' })),
  slowdown: Type.Optional(Type.Number({ description: 'How slow the sentinel was, where drift could not be avoided.' })),
  reusedFrom: Type.Optional(Type.String({ description: 'The job that it was taken from, rather than run.' })),
  measuredOn: Type.Optional(
    Type.String({ description: "The device's id, where a long job was distributed to another." }),
  ),
  compileMs: Type.Number(),
  requires: Type.Optional(Requirements),
  error: Type.Optional(TrialError),
});
export type Trial = Static<typeof Trial>;

export const Failure = Closed({
  jobId: Type.String(),
  name: Type.String({ description: "The job's name." }),
  device: Type.String({ description: "The device's id." }),
  ...Trial.properties,
});
export type Failure = Static<typeof Failure>;

/** Whether its outputs differed in a plain check. Release 0.1.0 had no other kind of wrong result, and stored no cause. */
export function isMismatch({ status, error }: Pick<Trial, 'status' | 'error'>): boolean {
  return status === 'wrong-result' && (error?.cause ?? 'mismatch') === 'mismatch';
}
