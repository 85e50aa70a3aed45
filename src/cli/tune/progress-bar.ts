import type { Job } from '../../spec/results/job.js';
import { formatDuration, formatTime } from '../format.js';

const BAR_WIDTH = 24;
/** In a log, a line for each tenth of the job. */
const LOG_STEPS = 10;

/** Redraws one line on a terminal, and writes a few plain ones elsewhere. */
export class ProgressBar {
  private lastStep = -1;
  private lackedDevice = false;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  get hasStarted(): boolean {
    return this.lastStep >= 0;
  }

  update({ status, progress: { done, planned, etaSeconds }, best, warnings }: Job): void {
    const share = Math.min(1, done / Math.max(1, planned));
    const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const notes = [best && `best ${formatTime(best.timeMs)}`, etaSeconds && `${formatDuration(etaSeconds)} left`];
    const lacksDevice = status === 'queued' && warnings.some(({ code }) => code === 'no-device');
    const wait = lacksDevice ? 'waiting for a device' : 'waiting in the queue';
    const line = `${bar} ${done}/${planned}  ${status === 'queued' ? wait : notes.filter(Boolean).join(', ')}`;
    const step = Math.floor(share * LOG_STEPS);
    if (this.stream.isTTY) this.stream.write(`\r${line.slice(0, (this.stream.columns || Infinity) - 1)}\x1b[K`);
    else if (step > this.lastStep || (lacksDevice && !this.lackedDevice)) this.stream.write(`${line}\n`);
    [this.lastStep, this.lackedDevice] = [step, lacksDevice];
  }

  clear(): void {
    if (this.stream.isTTY) this.stream.write('\r\x1b[K');
  }
}
