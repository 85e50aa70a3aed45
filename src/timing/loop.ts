/** Times one run, in milliseconds, or throws. */
export type TimeOne = () => Promise<number>;

export interface Iteration {
  index: number;
  timeMs: number;
}

export interface LoopResult {
  samplesMs: number[];
  converged: boolean;
  /** The run that ended the loop, counted from 0. */
  failure?: { iteration: number; error: unknown };
}

export type Verdict = 'go-on' | 'converged' | 'gave-up';

/** Takes samples until `judge` ends it. A failed run ends it too, and the earlier samples are kept. */
export async function sampleUntil(timeOne: TimeOne, judge: (samplesMs: number[]) => Verdict): Promise<LoopResult> {
  const samplesMs: number[] = [];
  for (;;) {
    try {
      samplesMs.push(await timeOne());
    } catch (error) {
      return { samplesMs, converged: false, failure: { iteration: samplesMs.length, error } };
    }
    const verdict = judge(samplesMs);
    if (verdict !== 'go-on') return { samplesMs, converged: verdict === 'converged' };
  }
}

export function latest(samplesMs: number[]): Iteration {
  return { index: samplesMs.length - 1, timeMs: samplesMs.at(-1) as number };
}
