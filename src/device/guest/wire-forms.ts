import { TrialFault } from '../../spec/faults.js';
import { InvalidJob } from '../../spec/invalid.js';
import { LIMITS } from '../../spec/limits.js';
import { messageOf } from '../../util/errors.js';
import {
  CompileFault,
  DeviceUnavailable,
  type RetimeOutcome,
  RunnerDied,
  type Samples,
  type TrialOutcome,
} from '../device.js';
import type { WireError, WireFault } from '../wire/messages.js';

// Outcomes and errors as plain data. remote/replies.ts reads them.

function faultOf(fault: TrialFault): WireFault {
  const place = fault instanceof CompileFault ? { offset: fault.offset, shader: fault.shader } : undefined;
  return { status: fault.status, detail: fault.detail, place };
}

function samplesOf({ samplesMs, failure, ...rest }: Samples): object {
  const failed = failure && { iteration: failure.iteration, error: faultOf(failure.error as TrialFault) };
  return { ...rest, samplesMs: samplesMs.slice(0, LIMITS.iterations), failure: failed };
}

export function wireTrial(outcome: TrialOutcome | undefined): object | undefined {
  if (!outcome) return undefined;
  if ('fault' in outcome) return { ...outcome, fault: faultOf(outcome.fault) };
  return { ...outcome, samples: samplesOf(outcome.samples) };
}

export function wireRetiming(outcome: RetimeOutcome): object {
  return 'fault' in outcome
    ? { ...outcome, fault: faultOf(outcome.fault) }
    : { samples: outcome.samples.map(samplesOf) };
}

export function wireError(error: unknown): WireError {
  const message = messageOf(error);
  if (error instanceof TrialFault) return { kind: 'fault', fault: faultOf(error) };
  if (error instanceof InvalidJob) return { kind: 'invalid', errors: error.errors };
  if (error instanceof RunnerDied) return { kind: 'runner-died', message, wasKilled: error.wasKilled };
  return { kind: error instanceof DeviceUnavailable ? 'unavailable' : 'failed', message };
}
