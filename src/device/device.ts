import type { Dataset, InstrumentedProgram, Program, Twins } from '../plan/program.js';
import type { Diagnostic } from '../runtime/protocol.js';
import { TrialFault } from '../spec/faults.js';
import type { Timing } from '../spec/job/timing-spec.js';
import type { DeviceInfo } from '../spec/results/device.js';
import type { Notice } from '../spec/results/job.js';
import type { TrialError } from '../spec/results/trial.js';
import type { DriftReport } from '../timing/clock-guard.js';
import type { Measurement } from '../timing/subject.js';

/**
 * Compiles, checks and times programs. Each call is a whole trial or a whole final, so that all that needs quick
 * turns (the lock, the filler, the clock guard) stays beside the GPU.
 */
export interface Device {
  readonly info: DeviceInfo;
  /** One job at a time. From now on the device is kept at working speed. */
  openJob(meter: Meter, signal: AbortSignal): JobSession;
}

export type DevicePhase = 'data' | 'compile' | 'reference' | 'wait' | 'check' | 'sample';

/** Is told what the device spends on a job. */
export interface Meter {
  addPhase(phase: DevicePhase, ms: number): void;
  addRuns(timer: string, ms: number, runs: number): void;
  /** A shader had to be compiled, rather than found in a runner. */
  addCompile(): void;
}

/** One job's use of a device. Compiled shaders are kept from one case to the next. */
export interface JobSession {
  readonly drift: DriftReport;
  /** Whether the device's times are steady enough to show when other work has interrupted a kernel. */
  readonly seesInterruptions: boolean;
  /** Set once the device runs no more new configs, because too many have hung it. */
  readonly refusal: Notice | undefined;
  /** One case at a time. */
  openCase(setup: CaseSetup): Promise<CaseSession>;
  /** Frees all that the job holds. */
  close(): Promise<void>;
}

export interface CaseSetup {
  dataset: Dataset;
  timing: Timing;
  allowsSharedSpans: boolean;
  plannedTrials: number;
  /** Whether the case's data must make room for another's when it closes. */
  hasSiblings: boolean;
}

/** A config, as far as a device needs to know it. */
export interface Runnable {
  program: Program;
  isRepeatable: boolean;
  scratchBytes: number;
  /** It is wgtune's own variant of a config, and not counted among the job's compiles. */
  isInstrumented?: boolean;
  /** What to report where the compiler accepts a source that could not be reflected. */
  unreadable?: Diagnostic;
}

export function runnableOf({ program }: { program: Program }): Runnable {
  // It is never timed, so it must not change how the others are.
  return { program, isRepeatable: true, scratchBytes: 0, isInstrumented: true };
}

export interface TrialRequest {
  config: Runnable;
  /** The best time so far, from whatever device or job. A config that is far slower gets few samples. */
  bestMs?: number;
  /** Its outputs are taken for the right ones, if it is ok. */
  isBaseline: boolean;
  findsWeakChecks: boolean;
}

/** `slowdown` is the worst drift under which samples had to be kept. */
export type Samples = Measurement & { slowdown?: number };

export type TrialOutcome = { compileMs: number } & (
  | { samples: Samples; weakChecks?: Notice[] }
  | { fault: TrialFault }
);

export interface RetimeRequest {
  /** `finals` interleaves the configs, `refine` makes each time precise, and `spot-check` takes one sample. */
  method: 'finals' | 'refine' | 'spot-check';
  configs: { config: Runnable; timeMs: number; runsPerSample?: number; isDefault?: boolean }[];
  seed: number;
}

/** A kernel with a race can fail on any run, and that ends the timing of all. */
export type RetimeOutcome = { samples: Samples[] } | { failedIndex: number; fault: TrialFault };

/** `outputs` has a blob's id for each buffer. `mismatch` says how that very run was wrong, if it was. */
export interface Captured {
  outputs: Record<string, string>;
  mismatch?: TrialError;
}

export interface AuditRequest {
  config: Runnable;
  timeMs: number;
  instrumented?: InstrumentedProgram;
  twins?: Twins[];
  /** About how long the twins' original takes. */
  originalMs?: number;
  /** Buffers that it can write, and should leave as they are. */
  inputs: string[];
  /** Buffers that it can write, and whose first contents the job does not state. */
  unfilled: string[];
}

export interface AuditFindings {
  /** One of its plain runs was wrong. */
  mismatch?: TrialError;
  /** A write past the end, or a read there that changes the result. */
  outOfBounds?: { site: number; index: number; length: number };
  /** With the race at this site decided otherwise, the result was wrong. */
  race?: { site: number; mismatch: TrialError };
  /** Under these conditions, a rewritten config does not give what its original does. */
  unlikeOriginal?: { conditions: string; mismatch: TrialError };
  /** Why it could not be compared with its original. */
  notCompared?: string;
  overwritten: string[];
  needZeros: string[];
  /** Races were sought on only a part of the memory. */
  wasSampled?: boolean;
  /** Why bounds and races could not be audited. */
  gaveUp?: string;
}

/** A device with one case's data on it. Its calls may overlap. */
export interface CaseSession {
  /** Aborts with the job, or through `abort`. Every call then rejects with its reason. */
  readonly signal: AbortSignal;
  /** How many configs can compile at once. */
  readonly parallelism: number;
  /** False once the job's session has a `refusal`. */
  readonly acceptsNewConfigs: boolean;
  /** Whether short runs still share a timed span. One config that cannot stops all from it. */
  readonly sharesSpans: boolean;
  /**
   * Gives nothing where the trial was not run: it was `unwanted` before its turn, the device refuses new configs, or
   * `expectOutputsOf` has failed. Throws `RunnerDied` where that says nothing certain of the config.
   */
  runTrial(request: TrialRequest, unwanted: AbortSignal): Promise<TrialOutcome | undefined>;
  /** Checks and times ok configs again, on the same buffers. Throws a `TrialFault` that is no one config's. */
  retime(request: RetimeRequest): Promise<RetimeOutcome>;
  /** Compiles configs that may be timed together later. */
  precompile(configs: readonly Runnable[], unwanted: AbortSignal): void;
  /** Takes a config's outputs for the right ones, where the job states none. Trials wait for that. */
  expectOutputsOf(config: Runnable): Promise<void>;
  /** Runs a config many times, untimed, to find what one run does not show. Throws a `TrialFault` where it cannot run. */
  audit(request: AuditRequest): Promise<AuditFindings>;
  /** Runs a config once. The blobs last until the session closes. */
  captureOutputs(config: Runnable, buffers: readonly string[]): Promise<Captured>;
  abort(reason: unknown): void;
  close(): Promise<void>;
}

/** `offset` is in the code as it was compiled. Only the caller can turn it into the user's line. */
export class CompileFault extends TrialFault {
  readonly offset: number | undefined;
  readonly shader: number | undefined;

  constructor({ message, offset, shader }: Diagnostic) {
    super('compile-error', { message });
    this.offset = offset;
    this.shader = shader;
  }
}

/** A runner ended before it answered. `wasKilled` says that it was ended for some other call's sake. */
export class RunnerDied extends Error {
  constructor(
    message: string,
    readonly wasKilled: boolean,
  ) {
    super(message);
  }
}

/** The fault lies with the device, and not with a job. */
export class DeviceUnavailable extends Error {}
