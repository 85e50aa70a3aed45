/** A snapshot up to this size is taken a second time in any case, as the first call may have been a warm-up. */
const CHEAP_BYTES = 4 * 2 ** 20;
/** How many snapshots in all are taken of a size whose inputs stay zero. */
const MAX_WHILE_BLANK = 4;
const PROMPT_ATTEMPTS = 3;

/** Chooses the calls of one size of which a snapshot is taken. Attempts thin out, so failures cost little. */
export class SnapshotSchedule {
  attempts = 0;
  /** Of the snapshot that is kept, the inputs that were all zero. */
  blankInputs = Infinity;
  private submitted = 0;
  private wanted = 1;
  private nextCall = 0;
  private lastRecording = -1;

  /** One command buffer gets one attempt. Another gets its own, since the first may never be submitted. */
  isDue(call: number, recording: number): boolean {
    return this.submitted < this.wanted && call >= this.nextCall && recording !== this.lastRecording;
  }

  attempt(call: number, recording: number): void {
    this.nextCall = ++this.attempts < PROMPT_ATTEMPTS ? call + 1 : call * 2;
    this.lastRecording = recording;
  }

  submit(bytes: number): void {
    this.submitted++;
    if (bytes <= CHEAP_BYTES) this.wanted = Math.max(this.wanted, 2);
  }

  keep(blankInputs: number): void {
    this.blankInputs = blankInputs;
    if (blankInputs > 0) this.wanted = Math.max(this.wanted, Math.min(MAX_WHILE_BLANK, this.submitted + 1));
  }

  /** There is no snapshot after all, so a later call may try again. */
  lose(): void {
    [this.submitted, this.wanted, this.blankInputs] = [0, 1, Infinity];
  }
}
