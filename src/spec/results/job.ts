import { type Static, Type } from '@sinclair/typebox';
import { Choice, Closed, Config, Dictionary, Labels } from '../schema.js';
import { DeviceSummary } from './device.js';
import { Requirements } from './requirements.js';

export const JobStatus = Choice(['queued', 'running', 'succeeded', 'failed', 'cancelled']);
export type JobStatus = Static<typeof JobStatus>;

export function hasEnded(status: JobStatus): boolean {
  return status !== 'queued' && status !== 'running';
}

export const Notice = Closed({ code: Type.String(), message: Type.String() });
export type Notice = Static<typeof Notice>;

const Timed = Closed({
  engine: Type.String(),
  config: Config,
  timeMs: Type.Number(),
  uncertaintyMs: Type.Optional(Type.Number({ description: 'Half the width of a 95 % interval around timeMs.' })),
});
export type Timed = Static<typeof Timed>;

export const AuditSummary = Closed({
  warnings: Type.Array(Notice, {
    description: "Its hazards, and what could not be audited. The job's warnings have them too.",
  }),
  sampled: Type.Boolean({ description: 'True where races were sought on only a part of its accesses.' }),
});
export type AuditSummary = Static<typeof AuditSummary>;

export const Best = Closed({
  ...Timed.properties,
  requires: Type.Optional(Requirements),
  audit: Type.Optional(AuditSummary),
  speedup: Type.Optional(
    Type.Number({ description: "The default config's time over this one's. Exactly 1 where no gain is sure." }),
  ),
  ties: Type.Optional(Type.Array(Timed, { description: 'Configs that the samples cannot tell from this one.' })),
  gbPerSecond: Type.Optional(Type.Number({ description: 'With throughput.bytes.' })),
  tflops: Type.Optional(Type.Number({ description: 'With throughput.flops.' })),
  meanShare: Type.Optional(
    Type.Number({ description: "With cases: its mean speed relative to the default, or else to each case's best." }),
  ),
  worstShare: Type.Optional(Type.Number({ description: 'With cases: the lowest of those relative speeds.' })),
});
export type Best = Static<typeof Best>;

export const EngineResult = Closed({
  name: Type.String(),
  rank: Type.Union([Type.Integer(), Type.Null()], { description: 'Null where the engine has no ok trial.' }),
  best: Type.Optional(Best),
  failed: Type.Integer(),
});
export type EngineResult = Static<typeof EngineResult>;

export const CaseResult = Closed({
  problem: Config,
  shortened: Type.Optional(
    Type.Boolean({
      description: 'Its problem lacks the values that all cases share, and long texts are cut. /spec has them.',
    }),
  ),
  best: Type.Optional(Best),
  common: Type.Optional(
    Closed({ timeMs: Type.Number(), share: Type.Number() }, { description: "How the job's best does in this case." }),
  ),
  hostGbPerSecond: Type.Optional(Type.Number({ description: 'With a timed host check: the same work on the host.' })),
  error: Type.Optional(Notice),
});
export type CaseResult = Static<typeof CaseResult>;

export const PartResult = Closed({
  name: Type.String(),
  best: Type.Optional(Best),
  engines: Type.Array(EngineResult),
  cases: Type.Optional(Type.Array(CaseResult)),
  error: Type.Optional(Notice),
});
export type PartResult = Static<typeof PartResult>;

export const Progress = Closed({
  space: Type.Number({ description: 'Allowed configs, over all engines that run.' }),
  estimated: Type.Optional(Type.Boolean({ description: 'True where space is an estimate.' })),
  planned: Type.Number({ description: 'How many trials the space and the budget allow.' }),
  done: Type.Integer({ description: 'Trials that have ended, failed ones included.' }),
  failed: Type.Integer(),
  reused: Type.Integer(),
  etaSeconds: Type.Optional(Type.Number()),
  casesDone: Type.Optional(Type.Integer()),
  position: Type.Optional(Type.String({ description: 'Where descent stands between the bounds of its restarts.' })),
});
export type Progress = Static<typeof Progress>;

/** A job that has ended has no time left, and one that has succeeded no trials. */
export function progressAt(status: JobStatus, progress: Progress): Progress {
  if (!hasEnded(status)) return progress;
  return { ...progress, etaSeconds: 0, planned: status === 'succeeded' ? progress.done : progress.planned };
}

export const Verification = Choice(['expected', 'reference', 'baseline', 'none']);
export type Verification = Static<typeof Verification>;

export function weakestOf(verifications: readonly (Verification | undefined)[]): Verification | undefined {
  return (['none', 'baseline', 'reference', 'expected'] as const).find((kind) => verifications.includes(kind));
}

export const TimerTotal = Closed({ ms: Type.Number(), runs: Type.Integer() });
export type TimerTotal = Static<typeof TimerTotal>;

/** The part of a job that its worker writes. */
export const JobResult = Closed({
  verification: Verification,
  device: Type.Optional(DeviceSummary),
  progress: Progress,
  best: Type.Optional(Best),
  engines: Type.Array(EngineResult, { description: 'In submitted order.' }),
  cases: Type.Optional(Type.Array(CaseResult)),
  parts: Type.Optional(
    Type.Array(PartResult, { description: 'With several, the job has no best or engines of its own.' }),
  ),
  warnings: Type.Array(Notice),
  error: Type.Optional(Notice),
  phasesMs: Type.Optional(
    Dictionary(Type.Number(), {
      description: 'Wall time by phase. Phases overlap, so they add up to more than total.',
    }),
  ),
  timers: Type.Optional(Dictionary(TimerTotal, { description: "Time on the device's clock, by timer." })),
  retakes: Type.Optional(Type.Integer({ description: 'Batches of samples that the clock guard took again.' })),
  compiles: Type.Optional(
    Type.Integer({ description: 'Shaders compiled. Configs and cases with the same one share it.' }),
  ),
});
export type JobResult = Static<typeof JobResult>;

const Timestamp = Type.String({ format: 'date-time' });

export const Job = Closed({
  id: Type.String(),
  name: Type.String(),
  status: JobStatus,
  problem: Config,
  priority: Type.Integer(),
  labels: Labels,
  requestedDevice: Type.Optional(Type.String()),
  createdAt: Timestamp,
  startedAt: Type.Optional(Timestamp),
  finishedAt: Type.Optional(Timestamp),
  trialsClearedAt: Type.Optional(
    Type.String({ format: 'date-time', description: 'Since then, only its winning and leading trials are kept.' }),
  ),
  ...JobResult.properties,
});
export type Job = Static<typeof Job>;
