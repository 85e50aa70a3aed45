import type { Best, Job, PartResult } from '../../spec/results/job.js';
import { quote, suggest } from '../../util/suggest.js';

export interface WinnerQuery {
  part?: string;
  case?: number;
  /** With `case`: its own best, which is the default, or the one for all cases. */
  config?: 'own' | 'common';
}

/** The question does not say which part, names one that is not there, or asks for a winner that the job lacks. */
export class NoWinner extends Error {
  constructor(
    readonly reason: 'ambiguous' | 'unknown' | 'none',
    message: string,
  ) {
    super(message);
  }
}

/** A job without parts stands for its own only part. */
export function partOf(job: Job, name: string | undefined): Partial<PartResult> {
  const { parts = [], best, cases } = job;
  const names = parts.map((part) => part.name);
  if (name === undefined && parts.length > 1)
    throw new NoWinner('ambiguous', `Name a part with ?part=: ${names.join(', ')}.`);
  const part = name === undefined ? (parts[0] ?? { best, cases }) : parts[names.indexOf(name)];
  if (part) return part;
  throw new NoWinner('unknown', `The job has no part ${quote(name ?? '')}. ${suggest(name ?? '', names)}`);
}

export function noSuchCase(index: number, count: number): NoWinner {
  return new NoWinner('unknown', `The job has no case ${index}. Its cases are 0 to ${count - 1}.`);
}

/** The config that is asked for, and the part and the case whose problem it is to be shipped for. */
export function chooseWinner(job: Job, query: WinnerQuery): { part: string | undefined; index: number; best: Best } {
  const part = partOf(job, query.part);
  const cases = part.cases ?? [{ best: part.best }];
  const index = query.case ?? Math.max(0, part.cases?.findIndex(({ common }) => common) ?? 0);
  if (!cases[index]) throw noSuchCase(index, cases.length);
  const isCommon = part.cases && (query.case === undefined || query.config === 'common');
  const best = isCommon ? part.cases?.[index]?.common && part.best : cases[index].best;
  const hasRunAll = job.status === 'succeeded' || job.status === 'failed';
  const noCommon = hasRunAll ? 'no config serves all its cases' : 'it has not come to a config for all its cases';
  const lack = isCommon ? `${noCommon}. Ask for one case's with ?case=` : 'no trial is ok.';
  if (!best) throw new NoWinner('none', `The job has no winner: it is ${job.status}, and ${lack}`);
  return { part: part.name, index, best };
}
