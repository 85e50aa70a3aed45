import type { Usage } from './results/usage.js';

/** With several cases, this much of the time is kept for trying their leaders in one another. */
const COMMON_SHARE = 0.15;
/** A case with less time than this holds no finals, which alone can take about as long. */
const LEAST_SECONDS_FOR_FINALS = 1;

/** One case's part of a job's `maxSeconds`. */
export interface CaseBudget {
  /** For its search. */
  seconds: number;
  elapsedSeconds(): number;
  /** Call it after each trial. Among several cases, one whose data is slow to load still gets its time to search. */
  noteTrial(): void;
  hasFinals: boolean;
}

/** Divides a job's `maxSeconds` among its cases. A job with one case searches for all of it, and then ends a little late. */
export class TimeBudget {
  /** What the cases so far took beyond their searches, for their data, finals and audits. */
  private readonly overheads = { seconds: 0, cases: 0 };

  constructor(
    private readonly maxSeconds: number | undefined,
    private readonly caseCount: number,
    private readonly usage: Pick<Usage, 'elapsedMs'>,
  ) {}

  get secondsLeft(): number {
    return (this.maxSeconds ?? Number.POSITIVE_INFINITY) - this.elapsedSeconds;
  }

  /** Whether there is time to make some times precise in each of so many cases. */
  allowsFinalsIn(caseCount: number): boolean {
    return this.secondsLeft / caseCount >= LEAST_SECONDS_FOR_FINALS;
  }

  /** Gives the next case an equal share of the time that is left. */
  async spendOnCase(casesDone: number, work: (budget: CaseBudget) => Promise<void>): Promise<void> {
    const { maxSeconds = Number.POSITIVE_INFINITY, caseCount, overheads } = this;
    const startSeconds = casesDone === 0 ? 0 : this.elapsedSeconds;
    const spentSeconds = (): number => this.elapsedSeconds - startSeconds;
    if (caseCount === 1)
      return work({ seconds: maxSeconds, elapsedSeconds: spentSeconds, noteTrial() {}, hasFinals: true });
    const share = (maxSeconds * (1 - COMMON_SHARE) - startSeconds) / (caseCount - casesDone);
    const seconds = Math.max(0, share - overheads.seconds / Math.max(1, overheads.cases));
    let loadingSeconds: number | undefined;
    await work({
      seconds,
      elapsedSeconds: () => spentSeconds() - (loadingSeconds ?? 0),
      noteTrial() {
        // The later cases pay for it, with half their time at most.
        loadingSeconds ??= Math.min(spentSeconds(), (Math.max(0, share) * (caseCount - casesDone - 1)) / 2);
      },
      hasFinals: share >= LEAST_SECONDS_FOR_FINALS,
    });
    overheads.seconds += Math.max(0, spentSeconds() - seconds);
    overheads.cases++;
  }

  private get elapsedSeconds(): number {
    return this.usage.elapsedMs / 1000;
  }
}
