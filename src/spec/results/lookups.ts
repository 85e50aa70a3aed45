import { type Static, Type } from '@sinclair/typebox';
import { HAZARDS } from '../../util/hazards.js';
import { Scalar } from '../job/buffer-spec.js';
import { Choice, Closed, Config, Dictionary, Value } from '../schema.js';
import { Verification } from './job.js';
import { Requirements } from './requirements.js';
import { Failure, PassingTolerance, TrialStatus } from './trial.js';

export const BufferTypes = Dictionary(Type.String(), {
  description: "The element type or the texture format of each of the job's buffers, scratch ones left out.",
});

export const Hazard = Choice(HAZARDS, {
  description: 'What the audit found in the winner, whose job had no config without it. It is not safe to ship.',
});

export const Recommendation = Closed({
  match: Choice(['exact', 'nearest']),
  engine: Type.String(),
  config: Config,
  timeMs: Type.Number({ description: 'At the stored problem. With device=all, the mean over the devices.' }),
  requires: Type.Optional(Requirements),
  verification: Type.Optional(Verification),
  hazard: Type.Optional(Hazard),
  types: Type.Optional(BufferTypes),
  problem: Config,
  jobId: Type.String(),
  part: Type.Optional(Type.String()),
  case: Type.Optional(Type.Integer()),
  device: Type.String({ description: 'The name of the device, or "all".' }),
  audited: Type.Optional(Type.Boolean({ description: 'With device=all: whether any of the devices has audited it.' })),
  meanShare: Type.Optional(
    Type.Number({ description: "With device=all: the mean share of each device's best speed." }),
  ),
  worstShare: Type.Optional(Type.Number()),
  devices: Type.Optional(
    Type.Array(
      Closed({
        name: Type.String(),
        jobId: Type.String(),
        problem: Config,
        timeMs: Type.Number(),
        share: Type.Number(),
      }),
    ),
  ),
});
export type Recommendation = Static<typeof Recommendation>;

export const FailureGroup = Closed({
  name: Type.String({ description: "The jobs' name." }),
  engine: Type.String(),
  status: TrialStatus,
  cause: Type.String(),
  count: Type.Integer(),
  shared: Dictionary(Value, { description: 'The parameter values that all of them have.' }),
  values: Dictionary(Type.Array(Value), { description: 'The values among them, of each parameter that has few.' }),
  maxErrors: Type.Optional(
    Closed({ least: Scalar, most: Scalar }, { description: "For mismatches: the range of the trials' maxError." }),
  ),
  passingTolerance: Type.Optional(PassingTolerance),
  example: Failure,
});
export type FailureGroup = Static<typeof FailureGroup>;
