import { commonStepMs, type TimerTraits } from '../../timing/coarse-timer.js';
import { median } from '../../timing/statistics.js';
import { range } from '../../util/collections.js';
import { type OpenDevice, submit } from '../device.js';
import type { Launch } from '../pipelines/launch.js';
import type { Stopwatch } from './stopwatch.js';

/** Spans of so many lengths have no larger divisor in common than the timer's step. */
const LENGTHS = 12;
/** Each try has spans so many times the first's, until the timer sees them. */
const SCALES = [1, 8, 64];
const WAITS = { least: 3, most: 15, ms: 150 };

/** Finds the timer's step, and how long a read-back takes. Undefined where no span has a time. */
export async function surveyTimer(
  { device, info }: OpenDevice,
  stopwatch: Stopwatch,
  launch: Launch,
): Promise<TimerTraits | undefined> {
  if (info.timer === 'wall-clock') {
    const readBackMs = await typicalMs(() => submit(device, () => {}).then(() => device.queue.onSubmittedWorkDone()));
    return { stepMs: Math.max(wallClockStepMs(), readBackMs), readBackMs };
  }
  for (const scale of SCALES) {
    const spansMs = await stopwatch(
      range(LENGTHS).map((index) => ({ launches: [launch], repeats: scale * (index + 1) })),
    );
    if (new Set(spansMs.filter((ms) => ms > 0)).size < 3) continue;
    const readBackMs = await typicalMs(() => stopwatch([{ launches: [], repeats: 1 }]));
    return { stepMs: commonStepMs(spansMs), readBackMs };
  }
  return undefined;
}

async function typicalMs(wait: () => Promise<unknown>): Promise<number> {
  const waitsMs: number[] = [];
  const endMs = performance.now() + WAITS.ms;
  while (waitsMs.length < WAITS.least || (waitsMs.length < WAITS.most && performance.now() < endMs)) {
    const startMs = performance.now();
    await wait();
    waitsMs.push(performance.now() - startMs);
  }
  return median(waitsMs);
}

/** Browsers round it, to between 5 µs and 17 ms. */
function wallClockStepMs(): number {
  const nextTick = (): number => {
    const startMs = performance.now();
    for (;;) {
      const ms = performance.now() - startMs;
      if (ms > 0) return ms;
    }
  };
  return median(range(5).map(nextTick));
}
