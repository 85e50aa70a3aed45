import { type Static, type TSchema, Type } from '@sinclair/typebox';
import type { Program } from '../../plan/program.js';
import { JobFault } from '../../spec/faults.js';
import { InvalidJob } from '../../spec/invalid.js';
import { Choice, Closed } from '../../spec/schema.js';
import { RunnerDied } from '../device.js';
import { Fault, readFault } from './replies.js';
import { Count, Milliseconds } from './untrusted.js';

export const MAX_GUEST_RUNNERS = 16;
const MAX_PARALLELISM = 2 * MAX_GUEST_RUNNERS;

function SomeOf<T extends TSchema>(names: string[], value: T) {
  return Type.Unsafe<Record<string, Static<T>>>(
    Closed(Object.fromEntries(names.map((name) => [name, Type.Optional(value)]))),
  );
}

const Report = Type.Object({
  phasesMs: SomeOf(['data', 'compile', 'reference', 'wait', 'check', 'sample'], Milliseconds),
  timers: SomeOf(['check', 'warm-up', 'sample', 'finals'], Type.Object({ ms: Milliseconds, runs: Count() })),
  compiles: Count(2 ** 12),
  drift: Closed({
    retakes: Count(2 ** 24),
    shifted: Type.Boolean(),
    comparisons: Count(),
    interruptions: Count(),
    tooShort: Type.Optional(Count()),
  }),
  seesInterruptions: Type.Boolean(),
  refusesNewConfigs: Type.Boolean(),
  parallelism: Type.Optional(Type.Integer({ minimum: 1, maximum: MAX_PARALLELISM })),
  sharesSpans: Type.Optional(Type.Boolean()),
});
export type Report = Static<typeof Report>;

const GuestError = Type.Union([
  Type.Object({ kind: Type.Literal('fault'), fault: Fault }),
  Type.Object({
    kind: Type.Literal('invalid'),
    errors: Type.Array(Closed({ pointer: Type.String(), message: Type.String() })),
  }),
  Type.Object({ kind: Type.Literal('runner-died'), message: Type.String(), wasKilled: Type.Boolean() }),
  Type.Object({ kind: Type.Union([Type.Literal('unavailable'), Type.Literal('failed')]), message: Type.String() }),
]);

export const GuestMessage = Type.Union([
  Type.Object({
    type: Type.Literal('reply'),
    call: Count(),
    result: Type.Optional(Type.Unknown()),
    error: Type.Optional(GuestError),
    report: Type.Optional(Report),
  }),
  Type.Object({ type: Type.Literal('read'), read: Count(), id: Type.String(), offset: Count(2 ** 48) }),
  Type.Object({ type: Type.Literal('state'), pause: Type.Optional(Choice(['hidden', 'cooling'])) }),
]);
export type GuestMessage = Static<typeof GuestMessage>;

/** What a call throws in the service, for what it threw in the page. Only a trial may end with its runner. */
export function readError(error: Static<typeof GuestError>, isTrial: boolean, program?: Program): Error {
  if (error.kind === 'fault') return readFault(error.fault, program);
  if (error.kind === 'invalid') return new InvalidJob(error.errors);
  if (error.kind === 'runner-died' && isTrial) return new RunnerDied(error.message, error.wasKilled);
  return new JobFault('browser-failed', `The browser could not run the job: ${error.message}`);
}
