import type { FieldError } from '../../spec/invalid.js';
import type { DeviceInfo } from '../../spec/results/device.js';
import type { FailureStatus, TrialError } from '../../spec/results/trial.js';
import type { DriftReport } from '../../timing/clock-guard.js';
import type { AuditRequest, CaseSetup, DevicePhase, RetimeRequest, Runnable, TrialRequest } from '../device.js';
import type { Pause } from '../pacer.js';

/** A page that stayed open while the service was upgraded must be loaded again. */
export const PROTOCOL_VERSION = 1;

/** The page's first message, and its only one in plain JSON. */
export interface Hello {
  secret: string;
  info: Omit<DeviceInfo, 'id' | 'name' | 'runtime'>;
  /** Often empty. */
  adapterName: string;
  browser: { name: string; version: string };
}

/** The argument of each call that the page answers. `unwanted` is the number of a signal. */
export interface Calls {
  prepare: { name: string; version: number };
  closeJob: undefined;
  runTrial: { request: TrialRequest; unwanted: number };
  retime: RetimeRequest;
  expectOutputsOf: Runnable;
  audit: AuditRequest;
  captureOutputs: { config: Runnable; buffers: readonly string[] };
  readOutput: { id: string; offset: number };
}

export type Call = { [Method in keyof Calls]: { method: Method; argument: Calls[Method] } }[keyof Calls];

/** The page takes these in order, so that only a call needs an answer. */
export type ToGuest =
  | ({ type: 'call'; call: number } & Call)
  | { type: 'ping' | 'openJob' | 'abortJob' | 'abortCase' | 'closeCase' }
  | { type: 'openCase'; setup: CaseSetup }
  | { type: 'precompile'; configs: Runnable[]; unwanted: number }
  | { type: 'unwanted'; unwanted: number }
  /** Without a `size` where the blob is not to be had. */
  | { type: 'chunk'; read: number; size?: number };

export interface WireFault {
  status: FailureStatus;
  detail: TrialError;
  /** Set on a `CompileFault`. */
  place?: { offset?: number; shader?: number };
}

export type WireError =
  | { kind: 'fault'; fault: WireFault }
  | { kind: 'invalid'; errors: FieldError[] }
  | { kind: 'runner-died'; message: string; wasKilled: boolean }
  | { kind: 'unavailable' | 'failed'; message: string };

/** What the job has spent since the last report, and how its sessions stand. */
export interface Report {
  phasesMs: Partial<Record<DevicePhase, number>>;
  timers: Record<string, { ms: number; runs: number }>;
  compiles: number;
  drift: DriftReport;
  seesInterruptions: boolean;
  refusesNewConfigs: boolean;
  parallelism?: number;
  sharesSpans?: boolean;
}

export type FromGuest =
  | { type: 'reply'; call: number; result?: unknown; error?: WireError; report?: Report }
  | { type: 'read'; read: number; id: string; offset: number }
  /** It answers a ping, and is sent whenever `pause` changes. */
  | { type: 'state'; pause?: Pause };
