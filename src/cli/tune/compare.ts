import { isDeepStrictEqual } from 'node:util';
import type { Best, Job } from '../../spec/results/job.js';
import type { Config } from '../../spec/schema.js';
import { formatConfig, formatTime } from '../format.js';
import { table } from '../terminal.js';

/** One best time against its like in the baseline. */
export interface Difference {
  part?: string;
  case?: number;
  baselineMs: number;
  /** Absent where nothing was ok this time. */
  timeMs?: number;
  /** The noise of both times, and the tolerance. */
  allowedMs: number;
  slower: boolean;
}

export interface Comparison {
  baseline: string;
  slower: boolean;
  differences: Difference[];
}

interface Outcome {
  where: Pick<Difference, 'part' | 'case'>;
  problem: Config;
  best?: Best;
}

/** One for each part and case, as a mean would hide a loss in one of them. */
function outcomesOf(job: Job): Outcome[] {
  return (job.parts ?? [{ name: undefined, best: job.best, cases: job.cases }]).flatMap(
    ({ name: part, best, cases }): Outcome[] =>
      cases?.map((each, index) => ({ where: { part, case: index }, problem: each.problem, best: each.best })) ?? [
        { where: { part }, problem: job.problem, best },
      ],
  );
}

function findLike(outcomes: Outcome[], { where, problem }: Outcome): Outcome | undefined {
  return outcomes.find((other) => other.where.part === where.part && isDeepStrictEqual(other.problem, problem));
}

/** Why the times of two jobs say nothing of each other, if that is so. */
export function mismatch(job: Job, baseline: Job): string | undefined {
  const differ = (what: string, theirs?: string, ours?: string): string =>
    `its ${what} is ${theirs || 'none'}, and this job's is ${ours || 'none'}`;
  const [ours, theirs] = [job.device, baseline.device];
  if (job.name !== baseline.name) return differ('name', baseline.name, job.name);
  if (ours?.name !== theirs?.name) return differ('device', theirs?.name, ours?.name);
  if (ours?.timer !== theirs?.timer) return differ('timer', theirs?.timer, ours?.timer);
  if (!isDeepStrictEqual(job.problem, baseline.problem)) {
    return differ('problem', formatConfig(baseline.problem), formatConfig(job.problem));
  }
  const [now, before] = [outcomesOf(job), outcomesOf(baseline)];
  const isMatched = now.every((each) => findLike(before, each)) && before.every((each) => findLike(now, each));
  return isMatched ? undefined : "its parts or cases are not this job's";
}

/** `tolerance` is a share of the baseline's time. */
export function compare(job: Job, baseline: Job, tolerance: number): Comparison {
  const cause = mismatch(job, baseline);
  if (cause) throw new Error(`Cannot compare with job ${baseline.id}: ${cause}.`);
  const before = outcomesOf(baseline);
  const differences = outcomesOf(job).flatMap((outcome): Difference[] => {
    const [was, is] = [findLike(before, outcome)?.best, outcome.best];
    if (!was) return [];
    // The two were measured apart, so their errors add in quadrature.
    const allowedMs = Math.hypot(was.uncertaintyMs ?? 0, is?.uncertaintyMs ?? 0) + tolerance * was.timeMs;
    const slower = !is || is.timeMs - was.timeMs > allowedMs;
    return [{ ...outcome.where, baselineMs: was.timeMs, timeMs: is?.timeMs, allowedMs, slower }];
  });
  if (differences.length === 0) throw new Error(`Cannot compare with job ${baseline.id}: it has no winner.`);
  return { baseline: baseline.id, slower: differences.some(({ slower }) => slower), differences };
}

export function formatComparison({ baseline, slower, differences }: Comparison): string {
  const rows = differences.map(({ part, case: index, baselineMs, timeMs, allowedMs, slower }) => {
    const percent = (ms: number): string => `${ms < 0 ? '' : '+'}${((100 * ms) / baselineMs).toFixed(1)} %`;
    return [
      [part, index !== undefined && `case ${index}`].filter(Boolean).join(', ') || 'best',
      `${formatTime(baselineMs)} → ${timeMs === undefined ? 'no winner' : formatTime(timeMs)}`,
      timeMs === undefined ? '' : percent(timeMs - baselineMs),
      `allowed ${percent(allowedMs)}`,
      slower ? 'slower' : '',
    ];
  });
  return [`${slower ? 'Slower' : 'No slower'} than job ${baseline}`, ...table(rows)].join('\n');
}
