import { type Static, Type } from '@sinclair/typebox';
import { BufferSpec } from './buffer-spec.js';
import { EngineSpec, KernelSpec } from './engine-spec.js';
import { LIMITS } from './limits.js';
import { Closed, Config, Dictionary, Name } from './schema.js';
import { presetTiming, resolveSearch, type Search, SearchSpec } from './search-spec.js';
import { resolveTiming, type Timing, TimingSpec } from './timing-spec.js';

export const Labels = Type.Union(
  [
    Type.Array(Name, { maxItems: LIMITS.labels }),
    Dictionary(Type.String({ maxLength: LIMITS.nameCharacters }), { maxProperties: LIMITS.labels }),
  ],
  { description: 'Free tags. A map is filtered by "key" or "key=value".' },
);
export type Labels = Static<typeof Labels>;

export const JobSpec = Closed({
  name: Name,
  problem: Type.Optional(Config),
  cases: Type.Optional(
    Type.Array(Config, { minItems: 1, maxItems: LIMITS.cases, description: 'Overrides of problem. Each is tuned.' }),
  ),
  buffers: Type.Optional(Dictionary(BufferSpec, { maxProperties: LIMITS.buffers })),
  engines: Type.Array(EngineSpec, { minItems: 1, maxItems: LIMITS.engines }),
  verify: Type.Optional(
    Closed({
      atol: Type.Optional(Type.Number({ minimum: 0, description: 'Default 1e-5 for f32, 1e-3 for f16.' })),
      rtol: Type.Optional(Type.Number({ minimum: 0, description: 'Default 1e-4 for f32, 1e-2 for f16.' })),
      reference: Type.Optional(KernelSpec),
    }),
  ),
  timing: Type.Optional(TimingSpec),
  search: Type.Optional(SearchSpec),
  only: Type.Optional(Type.Array(Name, { minItems: 1, maxItems: LIMITS.engines, description: 'The engines to run.' })),
  maxScratchBytes: Type.Optional(Type.Integer({ minimum: 0 })),
  device: Type.Optional(Type.String({ ...Name, description: "A device id, or part of a device's name." })),
  reuse: Type.Optional(
    Type.Boolean({ description: 'Default true: a trial that was measured before is not run again.' }),
  ),
  keepOutputs: Type.Optional(Type.Boolean({ description: "Keep the winner's output buffers for download." })),
  priority: Type.Optional(Type.Integer({ minimum: -1_000_000, maximum: 1_000_000, description: 'Higher first.' })),
  labels: Type.Optional(Labels),
});
export type JobSpec = Static<typeof JobSpec>;

type Defaulted = 'problem' | 'buffers' | 'reuse' | 'keepOutputs' | 'priority' | 'labels';

/** A job as it is stored and run: with its defaults filled in. It is still a valid `JobSpec`. */
export type Spec = Omit<JobSpec, Defaulted | 'timing' | 'search'> &
  Required<Pick<JobSpec, Defaulted>> & { timing: Timing; search: Search };

export function resolveSpec(given: JobSpec): Spec {
  const search = resolveSearch(given.search);
  return {
    ...given,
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
