import { type Static, Type } from '@sinclair/typebox';
import { shapeChecker } from '../check-shape.js';
import { InvalidJob, invalid } from '../invalid.js';
import { LIMITS } from '../limits.js';
import { bounded, Closed, Config, Dictionary, Labels, Name } from '../schema.js';
import { BufferSpec, ExpressionSpec } from './buffer-spec.js';
import { presetTiming } from './descent-fields.js';
import { EngineSpec, KernelSpec, Text } from './engine-spec.js';
import { resolveSearch, type Search, SearchSpec } from './search-spec.js';
import { TargetSpec } from './target-spec.js';
import { resolveTiming, type Timing, TimingSpec } from './timing-spec.js';

const URL_CHARACTERS = 2000;

/** What a job and each of its parts can have. */
const taskFields = {
  problem: Type.Optional(Config),
  cases: Type.Optional(
    Type.Array(Config, {
      minItems: 1,
      ...bounded('maxItems', 'cases'),
      description: 'Overrides of problem. Each is tuned.',
    }),
  ),
  tables: Type.Optional(
    Dictionary(Type.Array(Type.Number(), { maxItems: LIMITS.tableValues }), {
      maxProperties: LIMITS.names,
      description: 'Lists of numbers that expressions can index.',
    }),
  ),
  buffers: Type.Optional(Dictionary(BufferSpec, bounded('maxProperties', 'buffers'))),
  files: Type.Optional(
    Dictionary(Text, { maxProperties: LIMITS.files, description: 'What #include can find: path to text.' }),
  ),
  engines: Type.Array(EngineSpec, { minItems: 1, ...bounded('maxItems', 'engines') }),
  verify: Type.Optional(
    Closed({
      atol: Type.Optional(
        Type.Number({
          minimum: 0,
          description: 'Default 1e-5 for f32, 1e-3 for f16, and more where large sums cancel.',
        }),
      ),
      rtol: Type.Optional(Type.Number({ minimum: 0, description: 'Default 1e-4 for f32, 1e-2 for f16.' })),
      reference: Type.Optional(KernelSpec),
      audit: Type.Optional(Type.Boolean({ description: 'Default true. False skips the audit of the winner.' })),
    }),
  ),
  throughput: Type.Optional(
    Type.Partial(Closed({ bytes: ExpressionSpec, flops: ExpressionSpec }), {
      description: 'The work of one run, for stating rates.',
    }),
  ),
};

export const PartSpec = Closed({ name: Name, ...taskFields });

export const JobSpec = Closed({
  name: Type.Optional(Type.String({ ...Name, description: 'Required, unless a workload gives its own.' })),
  ...taskFields,
  engines: Type.Optional(taskFields.engines),
  parts: Type.Optional(
    Type.Array(PartSpec, {
      minItems: 1,
      maxItems: LIMITS.parts,
      description: 'In place of engines: each is tuned on its own.',
    }),
  ),
  workload: Type.Optional(
    Type.Object(
      { name: Name },
      { additionalProperties: true, description: 'In place of buffers and engines. GET /v1/workloads has the fields.' },
    ),
  ),
  floats: Type.Optional(
    Type.Array(Type.String(), {
      description:
        'Names whose whole values are written in the shader as floats, unless it needs an integer there. Default: those that the job writes with a point, as in 2.0.',
    }),
  ),
  timing: Type.Optional(TimingSpec),
  search: Type.Optional(SearchSpec),
  only: Type.Optional(
    Type.Array(Name, { minItems: 1, ...bounded('maxItems', 'engines'), description: 'The engines to run.' }),
  ),
  target: Type.Optional(TargetSpec),
  defaultOnly: Type.Optional(
    Type.Boolean({ description: "Run only the engines' defaults. Look-ups then do not learn of the job's winners." }),
  ),
  maxScratchBytes: Type.Optional(Type.Integer({ minimum: 0 })),
  device: Type.Optional(Type.String({ ...Name, description: "A device id, or part of a device's name." })),
  reuse: Type.Optional(
    Type.Boolean({ description: 'Default true: a trial that was measured before is not run again.' }),
  ),
  keepOutputs: Type.Optional(Type.Boolean({ description: "Keep the winner's output buffers for download." })),
  priority: Type.Optional(Type.Integer({ minimum: -1_000_000, maximum: 1_000_000, description: 'Higher first.' })),
  labels: Type.Optional(Labels),
  callbackUrl: Type.Optional(
    Type.String({
      maxLength: URL_CHARACTERS,
      description: "Gets a signed POST at the job's end. The operator must allow its host.",
    }),
  ),
});
export type JobSpec = Static<typeof JobSpec>;

type Defaulted = 'name' | 'problem' | 'buffers' | 'reuse' | 'keepOutputs' | 'priority' | 'labels';

/** A job as it is stored and run: with its defaults filled in. It is still a valid `JobSpec`. */
export type Spec = Omit<JobSpec, Defaulted | 'timing' | 'search' | 'workload'> &
  Required<Pick<JobSpec, Defaulted>> & { timing: Timing; search: Search };

/** A job without parts, or one part with all that it inherits. */
export type TaskSpec = Omit<Spec, 'parts' | 'engines'> & { engines: EngineSpec[] };

const faultsOfJob = shapeChecker(JobSpec);

export function checkShape(document: unknown): JobSpec {
  const faults = faultsOfJob(document);
  if (faults.length > 0) throw new InvalidJob(faults);
  return document as JobSpec;
}

export function resolveSpec(given: JobSpec): Spec {
  if (given.name === undefined) throw invalid('/name', 'The field "name" is required. Add it.');
  const search = resolveSearch(given.search);
  return {
    ...given,
    name: given.name,
    problem: given.problem ?? {},
    buffers: given.buffers ?? {},
    timing: resolveTiming(given.timing ?? presetTiming(search)),
    search,
    reuse: given.reuse ?? true,
    keepOutputs: given.keepOutputs ?? false,
    priority: given.priority ?? 0,
    labels: given.labels ?? [],
  };
}
