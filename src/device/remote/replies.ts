import { type Static, Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { codeOf, type Program, shadersIn } from '../../plan/program.js';
import { TrialFault } from '../../spec/faults.js';
import { LIMITS } from '../../spec/limits.js';
import { FailureStatus, TrialError } from '../../spec/results/trial.js';
import { Choice } from '../../spec/schema.js';
import {
  type AuditFindings,
  type AuditRequest,
  CompileFault,
  type RetimeOutcome,
  type RetimeRequest,
  type Samples,
  type TrialOutcome,
} from '../device.js';
import { Count, checked, Milliseconds } from './untrusted.js';

// Each reader checks a guest's result against what was asked, and builds it anew from the fields that it knows.

const MAX_DETAIL_CHARACTERS = 1000;
/** The finals have at least so many rounds, and the statistics of pairs rely on that. */
const LEAST_FINAL_SAMPLES = 3;
const { message: _message, outvotedBy: _outvotedBy, ...DETAILS } = TrialError.properties;

const Detail = Type.Object({ message: Type.String() });
export const Fault = Type.Object({
  status: FailureStatus,
  detail: Detail,
  place: Type.Optional(Type.Object({ offset: Type.Optional(Count()), shader: Type.Optional(Count()) })),
});
const Measured = Type.Object({
  samplesMs: Type.Array(Type.Number({ ...Milliseconds, minimum: 1e-9 })),
  converged: Type.Boolean(),
  dropped: Type.Optional(Type.Boolean()),
  runsPerSample: Type.Optional(Type.Integer({ minimum: 1, maximum: 2 ** 20 })),
  slowdown: Type.Optional(Type.Number({ minimum: 1, maximum: 1e9 })),
  failure: Type.Optional(Type.Object({ iteration: Count(), error: Fault })),
});
const WeakCheck = Type.Object({ code: Choice(['weak-check', 'vacuous-check']), message: Type.String() });
const Tried = Type.Union([
  Type.Object({ compileMs: Milliseconds, fault: Fault }),
  Type.Object({
    compileMs: Milliseconds,
    fault: Type.Optional(Type.Never()),
    samples: Measured,
    weakChecks: Type.Optional(Type.Array(WeakCheck)),
  }),
]);

export function readDetail(detail: Static<typeof Detail>): TrialError {
  const fields = Object.entries(DETAILS).flatMap(([name, schema]) => {
    const value = (detail as Record<string, unknown>)[name];
    return Value.Check(schema, value) && JSON.stringify(value).length <= MAX_DETAIL_CHARACTERS ? [[name, value]] : [];
  });
  return { message: detail.message, ...Object.fromEntries(fields) };
}

/** A compiler's complaint keeps its place only where that lies in `program`. */
export function readFault({ status, detail, place }: Static<typeof Fault>, program?: Program): TrialFault {
  if (!place || !program || !shadersIn(program).includes(place.shader))
    return new TrialFault(status, readDetail(detail));
  const { shader, offset } = place;
  const isInside = offset !== undefined && offset <= codeOf(program, shader).length;
  return new CompileFault({ message: detail.message, shader, offset: isInside ? offset : undefined });
}

function readSamples(measured: Static<typeof Measured>): Samples {
  const { samplesMs, converged, dropped, runsPerSample, slowdown, failure } = measured;
  if (samplesMs.length === 0 && !failure) throw new Error('The page gave a time without samples.');
  const failed = failure && { iteration: failure.iteration, error: readFault(failure.error) };
  return { samplesMs, converged, dropped, runsPerSample, slowdown, failure: failed };
}

export function readTrial(result: unknown, program: Program): TrialOutcome | undefined {
  if (result === undefined) return undefined;
  const tried = checked(Tried, result, 'trial');
  const { compileMs } = tried;
  if (tried.fault) return { compileMs, fault: readFault(tried.fault, program) };
  const weakChecks = tried.weakChecks?.slice(0, LIMITS.reportedErrors).map(({ code, message }) => ({ code, message }));
  return { compileMs, samples: readSamples(tried.samples), weakChecks };
}

export function readRetiming(result: unknown, { method, configs: { length } }: RetimeRequest): RetimeOutcome {
  const Failed = Type.Object({ failedIndex: Count(length - 1), fault: Fault });
  if (Value.Check(Failed, result)) return { failedIndex: result.failedIndex, fault: readFault(result.fault) };
  const Timed = Type.Object({ samples: Type.Array(Measured, { minItems: length, maxItems: length }) });
  const samples = checked(Timed, result, 'timing').samples.map(readSamples);
  const counts = samples.map(({ samplesMs }) => samplesMs.length);
  const arePaired = counts.every((count) => count === counts[0] && count >= LEAST_FINAL_SAMPLES);
  if (samples.some(({ failure }) => failure) || (method === 'finals' && !arePaired))
    throw new Error("The page's timing has samples missing.");
  return { samples };
}

export function readFindings(result: unknown, { instrumented, inputs, unfilled }: AuditRequest): AuditFindings {
  const site = Count((instrumented?.sites.length ?? 0) - 1);
  const Findings = Type.Object({
    mismatch: Type.Optional(Detail),
    outOfBounds: Type.Optional(Type.Object({ site, index: Count(), length: Count() })),
    race: Type.Optional(Type.Object({ site, mismatch: Detail })),
    unlikeOriginal: Type.Optional(Type.Object({ conditions: Type.String(), mismatch: Detail })),
    notCompared: Type.Optional(Type.String()),
    overwritten: Type.Array(Type.String()),
    needZeros: Type.Array(Type.String()),
    wasSampled: Type.Optional(Type.Boolean()),
    gaveUp: Type.Optional(Type.String()),
  });
  const found = checked(Findings, result, 'audit');
  const { mismatch, outOfBounds: past, race, unlikeOriginal: unlike, notCompared, wasSampled, gaveUp } = found;
  return {
    mismatch: mismatch && readDetail(mismatch),
    outOfBounds: past && { site: past.site, index: past.index, length: past.length },
    race: race && { site: race.site, mismatch: readDetail(race.mismatch) },
    unlikeOriginal: unlike && { conditions: unlike.conditions, mismatch: readDetail(unlike.mismatch) },
    overwritten: inputs.filter((name) => found.overwritten.includes(name)),
    needZeros: unfilled.filter((name) => found.needZeros.includes(name)),
    notCompared,
    wasSampled,
    gaveUp,
  };
}

/** `ids` are the page's own for the buffers, in the order in which they were asked for. */
export function readCapture(result: unknown, count: number): { ids: string[]; mismatch?: TrialError } {
  const Ids = Type.Array(Type.String(), { minItems: count, maxItems: count });
  const { ids, mismatch } = checked(Type.Object({ ids: Ids, mismatch: Type.Optional(Detail) }), result, 'capture');
  return { ids, mismatch: mismatch && readDetail(mismatch) };
}
