import type { Value } from '../../spec/schema.js';
import { quote, suggest } from '../../util/suggest.js';
import { type Fields, isFields } from './document.js';
import { child, children, tasksOf } from './places.js';

/** Reads NAME=VALUE, where a value is a number, true, false or else text. */
export function parseAssignment(assignment: string): [string, Value] {
  const [, name, text] = /^\s*([^=\s]+)\s*=\s*(\S.*?)\s*$/s.exec(assignment) ?? [];
  if (!name || !text) throw new Error(`${quote(assignment)} must have the form NAME=VALUE, such as N=1024.`);
  if (text === 'true' || text === 'false') return [name, text === 'true'];
  return [name, Number.isFinite(Number(text)) ? Number(text) : text];
}

/** Replaces values of the problem, or fields of the workload. A name that would change nothing is refused. */
export function overrideProblem(job: Fields, assignments: readonly string[]): void {
  const tasks = tasksOf(job);
  const problems = tasks.flatMap((task) => child(task, 'problem')).map(({ fields }) => fields);
  const [workload] = tasks.flatMap((task) => child(task, 'workload'));
  for (const [name, value] of assignments.map(parseAssignment)) {
    if (tasks.some((task) => children(task, 'cases').some(({ fields }) => Object.hasOwn(fields, name)))) {
      throw new Error(`--set: the job's cases give ${quote(name)} its values. Change those.`);
    }
    const holders = problems.filter((problem) => Object.hasOwn(problem, name));
    if (holders.length === 0 && workload) holders.push(workload.fields);
    if (holders.length === 0) {
      throw new Error(
        `--set: the job's problem has no ${quote(name)}. ${suggest(name, problems.flatMap(Object.keys))}`,
      );
    }
    for (const holder of holders) holder[name] = value;
  }
}

export function overrideMaxTrials(job: Fields, count: string): void {
  if (!/^[1-9]\d*$/.test(count)) throw new Error(`--max-trials: ${quote(count)} is not a whole number above 0.`);
  job.search ??= {};
  if (isFields(job.search)) job.search.maxTrials = Number(count);
}
