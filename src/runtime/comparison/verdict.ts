import type { TrialError } from '../../spec/results/trial.js';
import { allFinished } from '../../util/promises.js';
import type { BoundProgram } from '../pipelines/bound-program.js';
import type { CheckRequest, CheckResult } from '../protocol.js';
import type { Doubt } from './checker.js';

type Outcome = Pick<CheckResult, 'mismatch' | 'needsCloserLook'>;

/** What a program's first look left for its next check to settle. */
const doubtsOf = new WeakMap<BoundProgram, Doubt[]>();

/** The check of all outputs of one run. */
export class Verdict {
  private firstLooks: (() => Promise<Doubt | undefined>)[] | undefined;
  private outcome: Promise<Outcome> | undefined;

  constructor(
    private readonly program: BoundProgram,
    private readonly request: Pick<CheckRequest, 'only' | 'mayOverlap'>,
  ) {}

  /** Whether the outputs must stay as they are until it has been read. Known after `encode`. */
  get needsOutputs(): boolean {
    return this.firstLooks === undefined;
  }

  encode(encoder: GPUCommandEncoder): void {
    const { checkers } = this.program;
    if (this.request.mayOverlap && checkers.every((checker) => checker.encodeFirstLook))
      this.firstLooks = checkers.flatMap((checker) => checker.encodeFirstLook?.(encoder) ?? []);
    else for (const checker of checkers) checker.encode(encoder);
  }

  /** Call it after the submit, as often as you like. */
  read(): Promise<Outcome> {
    this.outcome ??= this.firstLooks ? this.readFirstLooks(this.firstLooks) : this.readInFull();
    this.outcome.catch(() => {});
    return this.outcome;
  }

  /** Resolves once no read is under way. */
  async ended(): Promise<void> {
    await this.outcome?.catch(() => {});
  }

  private async readFirstLooks(readers: (() => Promise<Doubt | undefined>)[]): Promise<Outcome> {
    const doubts = (await allFinished(readers.map((read) => read()))).flatMap((doubt) => doubt ?? []);
    doubtsOf.set(this.program, doubts);
    return { needsCloserLook: doubts.length > 0 };
  }

  private async readInFull(): Promise<Outcome> {
    const { only } = this.request;
    const mismatches = await allFinished(this.program.checkers.map((checker) => checker.mismatch()));
    const mismatch = mismatches.find((found) => found && (only?.includes(found.buffer as string) ?? true));
    return { mismatch: mismatch ?? (await this.earlierMismatch()) };
  }

  private async earlierMismatch(): Promise<TrialError | undefined> {
    for (const doubt of doubtsOf.get(this.program)?.splice(0) ?? []) {
      const mismatch = await doubt();
      if (mismatch) return { ...mismatch, message: `${mismatch.message} A second run gave the right results.` };
    }
    return undefined;
  }
}
