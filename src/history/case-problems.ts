import { partsOf } from '../plan/job/parts.js';
import type { Config } from '../spec/schema.js';
import type { Store } from '../store/store.js';
import type { Winner } from '../tuner/history.js';

/** The whole problem of each case of the job and part that a winner came from. */
export async function caseProblemsOf(store: Store, { jobId, part }: Winner): Promise<Config[]> {
  const job = await store.jobs.get(jobId);
  const { cases = [] } = job?.parts?.find(({ name }) => name === part) ?? job ?? {};
  if (!cases[0]?.shortened) return cases.map(({ problem }) => problem);
  const spec = await store.jobs.spec(jobId);
  const task = spec && partsOf(spec).find(({ name }) => name === part)?.spec;
  return task?.cases?.map((each) => ({ ...task.problem, ...each })) ?? [];
}
