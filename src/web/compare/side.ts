import { at } from '../../util/collections.js';
import { dataShapeOf, type Task } from '../analysis/task.js';
import type { Best, Job, JobSpec } from '../api.js';
import { type Scope, useScope } from '../job/scope.js';
import type { Outcome } from './verdict.js';

/** One of the two jobs, as far as it is compared: one part, with one case or all. */
export interface Side {
  label: 'A' | 'B';
  /** Of its fields in the address. */
  prefix: string;
  job: Job;
  scope: Scope;
  isAllCases: boolean;
  outcomes: Outcome[];
  best?: Best;
}

export interface Loaded {
  job: Job;
  spec: JobSpec;
}

/** Where the address names no part for this side, it takes the one called `otherPart`. */
export function useSide(label: Side['label'], { job, spec }: Loaded, query: URLSearchParams, otherPart?: string): Side {
  const prefix = `${label.toLowerCase()}.`;
  const chosen = { part: query.get(`${prefix}part`) ?? otherPart ?? '', case: query.get(`${prefix}case`) ?? '' };
  const scope = useScope(job, spec, new URLSearchParams(chosen));
  const { problems } = scope.task as Task;
  const { cases, best } = scope.result;
  const isAllCases = cases !== undefined && chosen.case === '';
  const all = cases?.map((each, index) => ({ ...each, case: index, problem: at(problems, index) }));
  const outcomes = all?.filter((each) => isAllCases || each.case === scope.case) ?? [
    { problem: at(problems, 0), best },
  ];
  return { label, prefix, job, scope, isAllCases, outcomes, best: isAllCases ? best : scope.standing.best };
}

/** What a reader must know before trusting the verdict. */
export function caveatsOn(a: Side, b: Side): string[] {
  const [devices, shapes] = [
    [a, b].map(({ job }) => job.device?.name),
    [a, b].map(({ scope }) => dataShapeOf(scope.task as Task)),
  ];
  const caveats = [
    [a, b].some(({ job }) => (job.parts?.length ?? 0) > 1) && 'This is of the chosen parts alone.',
    devices[0] && devices[1] && devices[0] !== devices[1] && 'Their devices differ.',
    shapes[0] !== shapes[1] && 'Their buffers differ in type or size, so they may not do the same work.',
    ...[a, b].flatMap(({ label, job: { status, verification } }) => [
      status !== 'succeeded' &&
        `${label} ${status === 'failed' ? 'has' : 'is'} ${status}, so its search is not complete.`,
      verification === 'none' && `${label}'s results are not checked.`,
    ]),
  ];
  return caveats.filter(Boolean) as string[];
}
