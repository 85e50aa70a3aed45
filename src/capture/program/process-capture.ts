import { isMainThread, threadId } from 'node:worker_threads';
import { messageOf } from '../../util/errors.js';
import { type Recorder, startRecorder } from '../recorder/index.js';
import { interceptDawnPolls } from './dawn-polls.js';
import { type Settings, writeReport } from './reports.js';
import { ENDING_SIGNALS } from './signals.js';
import { ThreadedFolder } from './threaded-folder.js';

/** How much of its run a process loses if it is killed outright, or crashes. */
const REPORT_MS = 1000;
/** Reports take no more than this share of the program's time. */
const REPORT_SHARE = 1 / 50;
const EXIT_WAIT_MS = 60_000;
/** Whoever sends a signal wants an end soon. */
const SIGNAL_WAIT_MS = 3000;

// The application's tests may put fakes in their places later.
const { setTimeout: delay, performance: clock } = globalThis;

/** Records one process, and keeps its report up to date however it ends. */
export class ProcessCapture {
  private readonly name = `${Date.now()}-${process.pid}-${threadId}`;
  private readonly recorder: Recorder;
  private readonly pollDawn = interceptDawnPolls();
  /** Set while the report is out of date. */
  private reportAt: number | undefined;
  private reportMs = REPORT_MS;
  private isExiting = false;
  private hasWarned = false;

  constructor(private readonly settings: Settings) {
    const { folder, maxDataBytes, snapshots } = settings;
    const afterSubmit = (): void => this.afterSubmit();
    this.recorder = startRecorder({ sink: new ThreadedFolder(folder), maxDataBytes, snapshots, afterSubmit });
    this.report(false);
    // First, since one of the program's listeners may end the process there and then.
    process.prependListener('exit', () => {
      this.isExiting = true;
      this.drain(EXIT_WAIT_MS, true);
    });
    if (isMainThread) for (const signal of ENDING_SIGNALS) this.reportOn(signal);
  }

  watch(gpu: GPU): void {
    this.recorder.watch(gpu);
  }

  private afterSubmit(): void {
    if (this.isExiting) this.drain(EXIT_WAIT_MS, true);
    else if (this.reportAt === undefined) this.scheduleReport();
    else if (clock.now() > this.reportAt + REPORT_MS) {
      // The timer is long overdue, so the program is not yielding, and nothing would be read back.
      this.pollDawn();
      this.recorder.collect();
      this.reportProgress();
      this.reportAt = clock.now() + this.reportMs - REPORT_MS;
    }
  }

  private scheduleReport(): void {
    this.reportAt = clock.now() + this.reportMs;
    const report = (): void => {
      this.reportAt = undefined;
      this.reportProgress();
      if (this.recorder.isBusy) this.scheduleReport();
    };
    delay(report, this.reportMs).unref();
  }

  private reportProgress(): void {
    const start = clock.now();
    this.report(false);
    this.reportMs = Math.max(REPORT_MS, (clock.now() - start) / REPORT_SHARE);
  }

  /** The program's own listeners, and its lack of any, decide what a signal does, as they would without this one. */
  private reportOn(signal: NodeJS.Signals): void {
    process.prependOnceListener(signal, () => {
      const isFatal = process.listenerCount(signal) === 0;
      this.drain(SIGNAL_WAIT_MS, isFatal);
      if (isFatal) process.kill(process.pid, signal);
      else process.nextTick(() => this.reportOn(signal));
    });
  }

  /** Blocks until all that was submitted is read back, since no promise settles at exit. */
  private drain(waitMs: number, isFinal: boolean): void {
    const deadline = clock.now() + waitMs;
    const sleeper = new Int32Array(new SharedArrayBuffer(4));
    while (!this.recorder.collect() && clock.now() < deadline) {
      Atomics.wait(sleeper, 0, 0, 1);
      this.pollDawn();
    }
    this.report(isFinal);
  }

  private report(isFinal: boolean): void {
    try {
      writeReport(this.settings.folder, this.name, {
        pid: process.pid,
        isFinal,
        observations: this.recorder.observed(),
      });
    } catch (error) {
      // The folder is gone once the capture has ended, which a process in the background may outlive.
      if (this.hasWarned || (error as NodeJS.ErrnoException).code === 'ENOENT') return;
      this.hasWarned = true;
      console.error(`wgtune: The capture could not be saved: ${messageOf(error)}`);
    }
  }
}
