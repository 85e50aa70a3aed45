import { randomUUID } from 'node:crypto';
import type { Spec } from '../spec/job/job-spec.js';
import { type Job, type JobResult, type JobStatus, type Notice, progressAt } from '../spec/results/job.js';
import type { Trial } from '../spec/results/trial.js';
import type { TrialRecord } from '../tuner/history.js';

const NO_WEBHOOK: Notice = {
  code: 'no-webhook',
  message: 'callbackUrl is not called, since only a job in a store has webhooks.',
};

/** A job and its trials in memory, in the form that the API gives them. */
export class JobState {
  private readonly head: Omit<Job, keyof JobResult | 'status'>;
  private readonly notices: Notice[];
  private readonly byKey = new Map<string, Trial>();
  private status: JobStatus = 'queued';

  constructor(
    { name, problem, priority, labels, device, callbackUrl }: Spec,
    private result: JobResult,
    private readonly onChange: (job: Job) => void,
  ) {
    const createdAt = new Date().toISOString();
    this.head = { id: randomUUID(), name, problem, priority, labels, requestedDevice: device, createdAt };
    this.notices = callbackUrl ? [NO_WEBHOOK] : [];
  }

  get job(): Job {
    const { status, result } = this;
    const { id, name, ...rest } = this.head;
    const progress = progressAt(status, result.progress);
    return asJson({ id, name, status, ...rest, ...result, progress, warnings: [...result.warnings, ...this.notices] });
  }

  get trials(): Trial[] {
    return [...this.byKey.values()].map(asJson);
  }

  record(records: readonly TrialRecord[], result: JobResult): void {
    for (const { key, trial, isAuditOnly } of records) if (!isAuditOnly) this.byKey.set(key, trial);
    this.head.startedAt ??= new Date().toISOString();
    this.change('running', result);
  }

  finish(result: JobResult): void {
    this.change(result.error ? 'failed' : 'succeeded', result);
  }

  fail(error: Notice): void {
    this.finish({ ...this.result, error });
  }

  cancel(): void {
    this.change('cancelled', this.result);
  }

  private change(status: JobStatus, result: JobResult): void {
    if (this.head.finishedAt) return;
    [this.status, this.result] = [status, result];
    if (status !== 'running') this.head.finishedAt = new Date().toISOString();
    this.onChange(this.job);
  }
}

/** Without the fields that are undefined. */
function asJson<T>(value: T): T {
  return JSON.parse(JSON.stringify(value));
}
