import { allFinished } from '../../util/promises.js';
import type { BoundProgram } from '../pipelines/bound-program.js';
import type { CheckRequest, CheckResult } from '../protocol.js';
import type { FirstLook } from './checker.js';

type Outcome = Pick<CheckResult, 'mismatch' | 'needsCloserLook'>;

/** The check of all outputs of one run. */
export class Verdict {
  private firstLooks: (() => Promise<FirstLook>)[] | undefined;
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

  private async readFirstLooks(readers: (() => Promise<FirstLook>)[]): Promise<Outcome> {
    const looks = await allFinished(readers.map((read) => read()));
    if (!looks.some(({ differs }) => differs)) return {};
    return { needsCloserLook: true, mismatch: looks.find(({ mismatch }) => mismatch)?.mismatch };
  }

  private async readInFull(): Promise<Outcome> {
    const { only } = this.request;
    const mismatches = await allFinished(this.program.checkers.map((checker) => checker.mismatch()));
    return { mismatch: mismatches.find((found) => found && (only?.includes(found.buffer as string) ?? true)) };
  }
}
