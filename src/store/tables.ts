import type { Generated, Kysely } from 'kysely';
import type { AdapterKind } from '../spec/results/device-choice.js';
import type { JobStatus } from '../spec/results/job.js';
import type { TrialStatus } from '../spec/results/trial.js';
import type { InvitationTable } from './invitations.js';
import type { EventTable } from './jobs/events.js';
import type { OutboxTable } from './jobs/outbox.js';
import type { WrongConfigTable } from './results/wrong-configs.js';

/** Columns serve look-ups and ordering. The rest of a record is JSON in the shape that the API gives it. */
export interface Tables {
  jobs: {
    seq: Generated<number>;
    id: string;
    name: string;
    status: JobStatus;
    priority: number;
    device_request: string | null;
    device_id: string | null;
    device_name: string | null;
    /** Rises with each claim. A write from an earlier claim is refused. */
    attempt: number;
    /** How many workers in a row have died on it without storing a trial. */
    barren_deaths: Generated<number>;
    idempotency_key: string | null;
    spec_hash: string;
    created_at: string;
    started_at: string | null;
    finished_at: string | null;
    problem: string;
    labels: string;
    result: string;
    callback_url: string | null;
    /** Stands for the API key that posted it. Empty where there are no keys. */
    owner: Generated<string>;
    /** The attempt that was named by the ticket under which it last started. */
    ticket: number | null;
    request_id: string | null;
    /** When retention first removed one of its trials. */
    trials_cleared_at: string | null;
    /** Retention has been through all its trials. */
    is_thinned: Generated<number>;
  };
  /** The owner with the highest turn has had a job started last. */
  turns: { owner: string; turn: number };
  job_specs: { job_seq: number; spec: string };
  job_events: EventTable;
  webhook_outbox: OutboxTable;
  job_labels: { job_seq: number; label: string };
  /** The blobs that its spec names. */
  job_blobs: { job_seq: number; blob_id: string };
  job_outputs: { job_seq: number; part: string; case_index: number; buffer: string; blob_id: string };
  trials: {
    seq: Generated<number>;
    job_seq: number;
    /** Names the config within its job, so that no trial can be stored twice. */
    key: string;
    /** Empty in a job without parts. */
    part: string;
    case_index: number;
    /** Null where the trial may not be reused. */
    reuse_key: string | null;
    /** The warnings about its case's checks, which go with it when it is reused. */
    weak_checks: string | null;
    audit: string | null;
    job_name: string;
    device_id: string;
    engine: string;
    status: TrialStatus;
    /** The time, or a value that sorts after all times. */
    sort_ms: number;
    trial: string;
  };
  winners: {
    seq: Generated<number>;
    job_seq: number;
    name: string;
    part: string;
    device_name: string;
    problem: string;
    search_key: string;
    is_outdone: number;
    is_checked: number;
    types: string;
    winner: string;
  };
  wrong_configs: WrongConfigTable;
  counters: { name: string; label: string; value: number };
  devices: { id: string; info: string; holder: string | null; lease_until: number };
  /** `holder` is the process that listed it. */
  adapters: { holder: string; name: string; kind: AdapterKind; expected_until: number };
  invitations: InvitationTable;
  /** These two are in PostgreSQL only. */
  blobs: { id: string; bytes: number; is_whole: boolean; stored_at: number };
  blob_chunks: { blob_id: string; position: number; data: Buffer };
}

export type Database = Kysely<Tables>;
