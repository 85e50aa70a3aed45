import type { VNode } from 'preact';
import type { Task } from '../analysis/task.js';
import { api, type Job, type JobSpec } from '../api.js';
import { Alert, Note, PageTitle, Values } from '../components/basics.js';
import { JobPicker, OFFERED_JOBS } from '../components/job-picker.js';
import { columnsFor } from '../devices/columns.js';
import { Matrix } from '../devices/matrix.js';
import { CasePicker, PartPicker, useScope } from '../job/scope.js';
import { changeQuery } from '../state/route.js';
import { useJob, useSpec } from '../state/use-job.js';
import { useRead } from '../state/use-read.js';

const POLL_MS = 3000;

export function AcrossPage({ query }: { query: URLSearchParams }): VNode {
  const { value: page, error } = useRead('jobs', () => api.jobs({ status: 'succeeded', limit: OFFERED_JOBS }));
  const id = query.get('job') ?? '';
  return (
    <>
      <PageTitle title="Across devices">
        <div class="tools">
          <JobPicker
            label="Job"
            jobs={page?.items ?? []}
            id={id}
            onChange={(job) => changeQuery({ job, part: undefined, case: undefined })}
          />
        </div>
      </PageTitle>
      {error && <Alert>{error.message}</Alert>}
      {id ? (
        <Loader id={id} query={query} />
      ) : (
        <div class="panel">
          <Note>Choose a job, to see it beside the same job on other devices.</Note>
        </div>
      )}
    </>
  );
}

function Loader({ id, query }: { id: string; query: URLSearchParams }): VNode {
  const [job, spec] = [useJob(id), useSpec(id)];
  const error = job.error ?? spec.error;
  if (error) return <Alert>{error.message}</Alert>;
  return job.value && spec.value ? <Across job={job.value} spec={spec.value} query={query} /> : <Note>Loading…</Note>;
}

function Across({ job, spec, query }: { job: Job; spec: JobSpec; query: URLSearchParams }): VNode {
  const scope = useScope(job, spec, query);
  const task = scope.task as Task;
  // The columns take many reads, which are made again only once another such job has succeeded.
  const namesakes = useRead(
    job.name,
    () => api.jobs({ name: job.name, status: 'succeeded', limit: OFFERED_JOBS }),
    () => POLL_MS,
  );
  const version = namesakes.value?.items.map(({ id }) => id);
  const { value: columns, error = namesakes.error } = useRead(
    JSON.stringify([job.id, scope.part, scope.case, version]),
    async () => version && columnsFor(job, spec, { ...scope, task }),
  );
  return (
    <>
      <div class="facts">
        <PartPicker job={job} scope={scope} prefix="" />
        <CasePicker scope={scope} prefix="" />
        <Values config={task.problems[scope.case ?? 0] ?? {}} />
      </div>
      {error && <Alert>{error.message}</Alert>}
      {!columns && !error && <Note>Loading…</Note>}
      {columns && columns.length < 2 && (
        <p class="notice">
          {columns.length === 0 ? 'No' : 'Only one'} device has a recent job that succeeded with this name, problem and
          source. <code>wgtune tune --all-devices</code> tunes a job on each.
        </p>
      )}
      {columns && columns.length > 1 && <Matrix columns={columns} />}
    </>
  );
}
