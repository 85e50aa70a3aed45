// Finds, for one job's problem, the same search on each other device.
import { at, cached } from '../../util/collections.js';
import type { DeviceTrials } from '../../util/config-matrix.js';
import { dataShapeOf, keyOfValues, type Task, taskOf } from '../analysis/task.js';
import { api, type Best, type Job, type JobSpec, type Trial } from '../api.js';
import type { Scope } from '../job/scope.js';

const LATEST_JOBS = 200;

export interface Column extends DeviceTrials {
  job: Job;
  winner?: Best;
}

interface Found {
  job: Job;
  spec: JobSpec;
  case?: number;
  winner?: Best;
}

/** A config is the same thing in two jobs only where its engine has the same text and includes. */
function hasSameSources(one: Task, other: Task): boolean {
  const textsOf = ({ source, prelude, variants, dispatches }: Task['engines'][number]): string =>
    JSON.stringify([source, prelude, variants, dispatches]);
  const shared = one.engines.flatMap((engine) => {
    const twin = other.engines.find(({ name }) => name === engine.name);
    return twin ? textsOf(twin) === textsOf(engine) : [];
  });
  const filesOf = ({ files }: Task): string => JSON.stringify(Object.entries(files).sort());
  return shared.length > 0 && shared.every(Boolean) && filesOf(one) === filesOf(other);
}

/** Undefined where the job did other work. */
async function findIn(id: string, scope: Scope & { task: Task }): Promise<Found | undefined> {
  const [job, spec] = await Promise.all([api.job(id), api.spec(id)]);
  const result = job.parts ? job.parts.find(({ name }) => name === scope.part) : job;
  const task = taskOf(spec, scope.part);
  if (!result || dataShapeOf(task) !== dataShapeOf(scope.task) || !hasSameSources(task, scope.task)) return undefined;
  const index = task.problems.map(keyOfValues).indexOf(keyOfValues(at(scope.task.problems, scope.case ?? 0)));
  return index < 0
    ? undefined
    : { job, spec, case: result.cases && index, winner: (result.cases?.[index] ?? result).best };
}

async function trialsOf({ job, case: index }: Found, part: string | undefined): Promise<Trial[]> {
  const trials: Trial[] = [];
  let cursor: string | undefined;
  do {
    const page = await api.trials(job.id, { part: part || undefined, case: index, cursor });
    trials.push(...page.items);
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  return trials;
}

/** `ids` are one device's jobs, newest first. Later jobs of one config fill in what its search passed by. */
async function columnOf(ids: string[], scope: Scope & { task: Task }, wantedId?: string): Promise<Column | undefined> {
  const singles: Found[] = [];
  for (const id of ids) {
    const found = await findIn(id, scope);
    if (found?.spec.defaultOnly) singles.push(found);
    else if (found && (wantedId ?? id) === id) {
      // Of two trials of a config the last counts, and the search's own were timed beside its winner.
      const trials = await Promise.all([...singles.toReversed(), found].map((each) => trialsOf(each, scope.part)));
      const { job, winner } = found;
      const audited = singles.flatMap((each) => each.winner ?? []);
      return { job, winner, isSoftware: job.device?.software, trials: trials.flat(), singles: audited };
    }
  }
  return undefined;
}

/** The given job for its own device, and for each other the latest that has succeeded under the same name. */
export async function columnsFor(job: Job, spec: JobSpec, scope: Scope & { task: Task }): Promise<Column[]> {
  const { items } = await api.jobs({ name: job.name, status: 'succeeded', limit: LATEST_JOBS });
  const isSearch = job.status === 'succeeded' && !spec.defaultOnly;
  const byDevice = new Map<string, Set<string>>();
  for (const { id, device } of isSearch ? [...items, job] : items)
    if (device) cached(byDevice, device.name, () => new Set()).add(id);
  const columns = [...byDevice]
    .sort(([left], [right]) => left.localeCompare(right))
    .map(([name, ids]) => columnOf([...ids], scope, isSearch && name === job.device?.name ? job.id : undefined));
  return (await Promise.all(columns)).filter((column) => column !== undefined);
}
