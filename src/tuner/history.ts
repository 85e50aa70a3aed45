import type { Identity } from '../plan/shipping/identity.js';
import type { Audit } from '../spec/results/audit.js';
import type { JobResult, Notice, Verification } from '../spec/results/job.js';
import type { Requirements } from '../spec/results/requirements.js';
import type { Trial } from '../spec/results/trial.js';
import type { Config } from '../spec/schema.js';
import type { Hazard } from '../util/hazards.js';

/** A trial, with what a later attempt or job needs to take it over. */
export interface TrialRecord {
  /** Names the config within its job. A later record under the same key replaces the earlier. */
  key: string;
  trial: Trial;
  reuseKey?: string;
  weakChecks?: Notice[];
  /** With wrong-result: what look-ups must not give. */
  wrong?: Identity & { problem: Config };
  audit?: Audit;
  /** Only `audit` is new. The trial stays as it was saved, since this copy of it lacks its samples. */
  isAuditOnly?: boolean;
  /** Where it was timed. Only on a record that comes from the history. */
  deviceId?: string;
}

export interface ReusableTrial {
  jobId: string;
  trial: Trial;
  weakChecks?: Notice[];
  audit?: Audit;
}

/** A config that look-ups may give. */
export interface Choice {
  engine: string;
  config: Config;
  timeMs: number;
  /** Absent where release 0.1.0 stored it. */
  requires?: Requirements;
  identity?: Identity;
}

/** The best config of one case of a job that succeeded. */
export interface Winner extends Choice {
  jobId: string;
  /** Absent in a job without parts, or without cases. */
  part?: string;
  case?: number;
  deviceId: string;
  deviceName: string;
  problem: Config;
  verification?: Verification;
  /** Its job found no config without this. */
  hazard?: Hazard;
  /** By the buffer's name. */
  types?: Record<string, string>;
  /** For devices that cannot run it, fastest first. */
  fallbacks?: Choice[];
  /** For each engine that ran, what decides whether one of its configs can serve another problem. */
  rules: Record<string, unknown>;
  /** The same for two searches that would try the same configs. */
  searchKey: string;
  budget: string;
  /** The same for two winners whose times compare. */
  conditionsKey: string;
  /** An earlier winner is safe where this is not, or is faster and was not tried by this search. Look-ups put this one last. */
  isOutdone?: boolean;
}

/** What the tuner asks of the past. */
export interface History {
  /** Where an earlier attempt at this job left off. */
  earlierAttempt(): Promise<{ result: JobResult; records: TrialRecord[] } | undefined>;
  /** The latest trial that another job has under a reuse key. */
  reusableTrial(reuseKey: string): Promise<ReusableTrial | undefined>;
  /** The latest search under this key, with its configs in their order. `isWhole` unless some have been cleared. */
  sameSearch(
    searchKey: string,
  ): Promise<{ budget: string; configs: Pick<Trial, 'engine' | 'config'>[]; isWhole: boolean } | undefined>;
  /** On one model of device, nearest first. */
  nearestWinners(query: WinnerQuery, deviceName: string, count: number): Promise<Winner[]>;
  /** Of the search that a winner came from: the fastest, or the first that were ok. */
  trialsOf(winner: Winner, which: 'fastest' | 'first-ok', count: number): Promise<Trial[]>;
  deviceNames(): Promise<string[]>;
}

export interface WinnerQuery {
  name: string;
  part: string | undefined;
  problem: Config;
}

export const NO_HISTORY: History = {
  earlierAttempt: async () => undefined,
  reusableTrial: async () => undefined,
  sameSearch: async () => undefined,
  nearestWinners: async () => [],
  trialsOf: async () => [],
  deviceNames: async () => [],
};
