import type { Dataset, Program } from '../plan/program.js';
import type { FieldError } from '../spec/invalid.js';
import type { DeviceInfo } from '../spec/results/device.js';
import type { RankedAdapter } from '../spec/results/device-choice.js';
import type { Notice } from '../spec/results/job.js';
import type { FailureStatus, TrialError } from '../spec/results/trial.js';
import type { Batch } from '../timing/clock-guard.js';
import type { TimerTraits } from '../timing/coarse-timer.js';

/** The most timed spans in one call. */
export const MAX_SLOTS = 512;

/** How many shaders a runner keeps compiled, for the finals and for later cases. Each takes about 0.4 MB. */
export const CACHED_PROGRAMS = 1024;

export interface RunnerOptions {
  adapter: string;
  forceWallClock: boolean;
  /** As `surveyTimer` gave them in another runner. Without them, the timer is taken to be exact. */
  timer?: TimerTraits;
}

/** A compiler's complaint, placed in the code as it was compiled. */
export interface Diagnostic {
  message: string;
  offset?: number;
  /** As `Dispatch.shader`. */
  shader?: number;
}

/** Output buffer name to the id of a blob, which only the runtime's host interprets. */
export type OutputBlobs = Record<string, string>;

/**
 * A GPU raises its clock soonest under a load without gaps, so `raise` leaves more work queued when it returns.
 * That runner's next call waits for it.
 */
export type LoadPurpose = 'raise' | 'hold';

export interface TimeRequest {
  id: number;
  cold: boolean;
  slots: number;
  runsPerSlot: number;
  /** A run sees the same inputs after another of its kind, so buffers are put back only before the first slot. */
  isRepeatable?: boolean;
  /** Buffers are put back inside each span, before each run. The batch then says what that takes by itself. */
  preparesEachRun?: boolean;
}

export interface CheckRequest {
  id: number;
  cold: boolean;
  /** The outputs that count, where not all do. */
  only?: string[];
  /** Other runs may follow before the verdict is known. The price is a second check where the outputs differ. */
  mayOverlap?: boolean;
}

export interface CheckResult extends Batch {
  mismatch?: TrialError;
  /** The outputs differed, and are gone. The verdict comes with the next check, which must not overlap. */
  needsCloserLook?: boolean;
}

/** A maximum hides a small leftover, and a minimum any positive one. */
export type LeftoverKind = 'small' | 'huge' | 'negative';

/** The conditions of an audit's run. Buffers are named as the program's bindings name them. */
export interface ProbeRequest {
  /** What the program uses of these starts with other contents than zeros. */
  leftovers?: { buffers: string[]; kind: LeftoverKind };
  /** The right contents are an original's, so a NaN that it computed is no fault. */
  nansMatch?: boolean;
  /** It is told which of these the run changed. */
  watch?: string[];
  /** Words to put at the start of buffers first. */
  write?: Record<string, number[]>;
  /** This buffer is left as the last run left it. */
  keep?: string;
  read?: { buffer: string; words: number };
}

export interface ProbeResult {
  mismatch?: TrialError;
  changed: string[];
  words: number[];
}

/** What a device can ask of a runner. Calls marked "on the device" are made only while it holds the device. */
export interface RunnerApi {
  open(options: RunnerOptions): Promise<Omit<DeviceInfo, 'id'>>;
  /** On the device: measures the timer, and suits later calls to it. Undefined where its timestamps do not work. */
  surveyTimer(): Promise<TimerTraits | undefined>;
  /** Produces a job's data in host memory. */
  stage(dataset: Dataset): Promise<void>;
  /** Reads, into host memory, the outputs that a reference or baseline run gave. Undefined forgets them. */
  stageExpected(outputs: OutputBlobs | undefined): Promise<void>;
  /** On the device: sends it what was staged. */
  upload(): Promise<void>;
  /** Gives a diagnostic where the program is invalid. Otherwise `id` stands for it until it is released. */
  compile(request: { id: number; program: Program }): Promise<{ diagnostic?: Diagnostic; wasCached: boolean }>;
  /** On the device: runs a program once, and compares its outputs. */
  check(request: CheckRequest): Promise<CheckResult>;
  /** On the device. */
  time(request: TimeRequest): Promise<Batch>;
  /** On the device: runs a program once, and writes outputs to blobs. It gives how that run differs from what is expected. */
  capture(request: { id: number; outputs: OutputBlobs }): Promise<TrialError | undefined>;
  /** On the device: runs a program once, untimed, and compares its outputs. */
  probe(request: ProbeRequest & { id: number }): Promise<ProbeResult>;
  /** On the device: warns of outputs whose check a wrong kernel could easily pass. */
  findWeakChecks(request: { id: number; isRepeatable: boolean }): Promise<Notice[]>;
  /** On the device: keeps it busy for a few milliseconds, and gives the sentinel's time. */
  load(purpose: LoadPurpose): Promise<number>;
  /** Opens a second device, until `clear`. NVIDIA's driver answers that with its full clock, long before a load would. */
  boost(): Promise<void>;
  release(id: number): Promise<void>;
  /** Frees the data, and keeps the compiled shaders. */
  unload(): Promise<void>;
  /** Frees all that belongs to the job. */
  clear(): Promise<void>;
}

/** What a runner's host answers by itself. */
export interface HostApi {
  /** Best first, or else why the host has no WebGPU. */
  listAdapters(): Promise<RankedAdapter[] | { error: string }>;
  /** Says where blobs are found by their ids, and where new ones go. */
  locateBlobs(folders: { stored: string; scratch: string }): Promise<void>;
}

export type Method = keyof RunnerApi | keyof HostApi;

/** A runner starts these in the order in which they come. Only `check` and `time` may still be under way at the next. */
export const ON_THE_DEVICE: ReadonlySet<Method> = new Set([
  'surveyTimer',
  'upload',
  'check',
  'time',
  'capture',
  'probe',
  'findWeakChecks',
  'load',
  'unload',
  'clear',
]);

export interface Request<Name extends Method = Method> {
  call: number;
  method: Name;
  argument: unknown;
}

export type Reply = { call: number } & (
  | { result: unknown }
  | { fault: { status: FailureStatus; detail: TrialError } }
  | { invalid: FieldError[] }
  | { fullDisk: string }
);
