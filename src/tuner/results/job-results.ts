import type { JobSession } from '../../device/device.js';
import { type JobPlan, overParts } from '../../plan/job/job-plan.js';
import { inPart } from '../../plan/job/parts.js';
import { type DeviceInfo, summariseDevice } from '../../spec/results/device.js';
import type { JobResult, Notice, Progress } from '../../spec/results/job.js';
import type { DriftReport } from '../../timing/clock-guard.js';
import { sum } from '../../util/collections.js';
import type { TrialRecord } from '../history.js';
import { TimeBudget } from '../time-budget.js';
import { CaseResults } from './case-results.js';
import { PartResults } from './part-results.js';
import type { Ranking } from './ranking.js';
import { RecordWriter } from './record-writer.js';
import type { Usage } from './usage.js';
import { DEVICE_CHANGED, deviceWarnings, trialWarnings } from './warnings.js';

export interface JobResultsOptions {
  device: DeviceInfo;
  session: Pick<JobSession, 'drift' | 'seesInterruptions' | 'refusal'>;
  usage: Usage;
  earlier: { result: JobResult; records: TrialRecord[] } | undefined;
  save(records: TrialRecord[], result: JobResult): Promise<void>;
}

/** A job's trials and its result, which are saved as they grow. */
export class JobResults {
  readonly parts: PartResults[];
  /** Those of all parts. */
  readonly cases: CaseResults[];
  readonly usage: Usage;
  readonly time: TimeBudget;
  private readonly initial: JobResult;
  private readonly notices = new Map<string, Notice>();
  private readonly writer: RecordWriter;
  private endedCases: number;
  private position: string | undefined;

  constructor(
    private readonly plan: JobPlan,
    private readonly options: JobResultsOptions,
  ) {
    const { device, usage, earlier, save } = options;
    this.usage = usage;
    this.initial = plan.initialResult();
    this.writer = new RecordWriter((records) => usage.time('store', () => save(records, this.result())));
    const before = earlier?.result ?? this.initial;
    this.parts = plan.parts.map(({ name, cases }, partIndex) => {
      const earlierCases = (before.parts?.[partIndex] ?? before).cases;
      const add = (record: TrialRecord): Promise<void> => this.writer.add(record);
      return new PartResults(
        name,
        cases.map(
          (each, index) => new CaseResults(each, each.spec.cases && index, earlierCases?.[index], device.software, add),
        ),
      );
    });
    this.cases = this.parts.flatMap(({ cases }) => cases);
    this.time = new TimeBudget(plan.spec.search.maxSeconds, this.cases.length, usage);
    this.endedCases = before.progress.casesDone ?? 0;
    for (const notice of [...this.initial.warnings, ...deviceWarnings(device)]) this.warn(notice);
    for (const record of earlier?.records ?? []) this.restore(record);
  }

  /** The cases whose own search and finals have ended. */
  get casesDone(): number {
    return this.endedCases;
  }

  /** Undefined where the device's times scatter too much to show interruptions. */
  get interruptions(): DriftReport | undefined {
    const { session } = this.options;
    return session.seesInterruptions ? session.drift : undefined;
  }

  countCaseDone(): void {
    this.endedCases++;
  }

  /** Where the search stands between its own bounds, for a strategy that has some. */
  reportPosition(position: string | undefined): void {
    this.position = position;
  }

  siblingsOf(results: CaseResults): CaseResults[] {
    return this.cases.filter(({ plan }) => plan.part === results.plan.part);
  }

  warn(notice: Notice): void {
    this.notices.set(notice.message, notice);
  }

  save(): Promise<void> {
    return this.writer.add();
  }

  /** The job has failed where all its parts have. */
  result(): JobResult {
    const { device, earlier } = this.options;
    const { drift, refusal } = this.options.session;
    const summaries = this.parts.map((part) => ({ name: part.name, ...part.summary() }));
    const failures = summaries.flatMap(({ name, error }) => (error ? inPart(name, error) : []));
    const hasFailed = failures.length === summaries.length;
    const partWarnings = [
      ...summaries.flatMap(({ name, warnings }) => warnings.map((warning) => inPart(name, warning))),
      ...(hasFailed ? [] : failures.map(({ message }) => ({ code: 'part-failed', message }))),
    ];
    return {
      verification: this.initial.verification,
      device: summariseDevice(device),
      progress: this.progress(),
      ...overParts(summaries.map(({ warnings: _warnings, ...summary }) => summary)),
      error: hasFailed ? failures[0] : undefined,
      warnings: [
        ...this.notices.values(),
        ...(refusal ? [refusal] : []),
        ...trialWarnings(this.cases, drift),
        ...partWarnings,
      ],
      ...this.usage.totals(),
      retakes: (earlier?.result.retakes ?? 0) + drift.retakes,
    };
  }

  private restore({ deviceId, trial, ...record }: TrialRecord): void {
    const hasFinals = this.plan.spec.timing.strategy === 'auto';
    const elsewhere = deviceId === this.options.device.id ? undefined : deviceId;
    // Such a mark has a leader timed again, which a named strategy does only to the trials of remote batches.
    const measuredOn = hasFinals || trial.measuredOn ? elsewhere : undefined;
    if (elsewhere && !measuredOn) this.warn(DEVICE_CHANGED);
    const results = this.parts.find(({ name }) => name === trial.part)?.cases[trial.case ?? 0];
    results?.restore({ ...record, trial: { ...trial, measuredOn } });
  }

  private progress(): Progress {
    const total = (count: (ranking: Ranking) => number): number => sum(this.cases.map(({ ranking }) => count(ranking)));
    const done = total(({ size }) => size);
    const { space, planned: budgeted } = this.initial.progress;
    const planned = Math.max(done, Math.min(space, budgeted + total(({ counts }) => counts.get('unsupported') ?? 0)));
    const seconds = this.usage.elapsedMs / 1000;
    const secondsLeft = Math.max(0, (this.plan.spec.search.maxSeconds ?? Number.MAX_VALUE) - seconds);
    return {
      ...this.initial.progress,
      planned,
      done,
      failed: done - total(({ ranked }) => ranked.length),
      reused: total(({ reused }) => reused),
      etaSeconds: done > 0 ? Number(Math.min(secondsLeft, (seconds / done) * (planned - done)).toFixed(1)) : undefined,
      casesDone: this.cases.length > 1 ? this.casesDone : undefined,
      position: this.position,
    };
  }
}
