import type { Job } from '../job/job.js';
import { formatTime } from './report.js';

const BAR_WIDTH = 24;
/** In a log, a line for each tenth of the job. */
const LOG_STEPS = 10;

/** Redraws one line on a terminal, and writes a few plain ones elsewhere. */
export class ProgressBar {
  private lastStep = -1;

  constructor(private readonly stream: NodeJS.WriteStream) {}

  update({ status, progress: { done, planned, etaSeconds }, best }: Job): void {
    const share = Math.min(1, done / planned);
    const bar = '█'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '░');
    const notes = [best && `best ${formatTime(best.timeMs)}`, etaSeconds && `${Math.ceil(etaSeconds)} s left`];
    const line = `${bar} ${done}/${planned}  ${status === 'queued' ? 'waiting for a device' : notes.filter(Boolean).join(', ')}`;
    const step = Math.floor(share * LOG_STEPS);
    if (this.stream.isTTY) this.stream.write(`\r${line}\x1b[K`);
    else if (step > this.lastStep) this.stream.write(`${line}\n`);
    this.lastStep = step;
  }

  clear(): void {
    if (this.stream.isTTY) this.stream.write('\r\x1b[K');
  }
}
