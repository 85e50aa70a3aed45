import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, hasEnded, isUnanswered, type Job } from '../api.js';
import { Alert, JobProgress, PageTitle, Status, Values } from '../components/basics.js';
import { Labels } from '../components/labels.js';
import { formatDuration, formatMoment, formatRunTime, sharedValues } from '../format.js';
import { KERNEL_ID } from '../kernel/panel.js';
import { linkTo } from '../state/route.js';
import type { Scope } from './scope.js';

function showKernel(): void {
  const kernel = document.getElementById(KERNEL_ID);
  kernel?.focus({ preventScroll: true });
  kernel?.scrollIntoView();
}

export function JobHeader({ job, scope }: { job: Job; scope: Scope }): VNode {
  const [cancelError, setCancelError] = useState<Error>();
  const cancel = (): void =>
    void api.cancel(job.id).then(
      () => setCancelError(undefined),
      (error: Error) => setCancelError(error),
    );
  const { etaSeconds } = job.progress;
  // Parts and cases may have problems of their own, which only the spec tells in full.
  const problems = scope.task?.problems ?? (job.parts || job.cases ? [] : [job.problem]);
  return (
    <>
      <div>
        <PageTitle title={job.name}>
          <span role="status">
            <Status status={job.status} />
          </span>
          <Labels job={job} />
          <div class="tools">
            {!hasEnded(job) && (
              <button type="button" onClick={cancel}>
                Cancel job
              </button>
            )}
            {scope.standing.best && (
              <button type="button" onClick={showKernel}>
                WGSL
              </button>
            )}
            <a class="button" href={linkTo('/compare', { a: job.id })}>
              Compare
            </a>
            <a class="button" href={linkTo('/across', { job: job.id })}>
              Across devices
            </a>
          </div>
        </PageTitle>
        <p class="facts">
          <Values config={sharedValues(problems)} />
          <span>{job.device?.name ?? `For ${job.requestedDevice ?? 'any device'}`}</span>
          <span>{formatMoment(job.createdAt)}</span>
          {job.startedAt && (
            <span>
              {hasEnded(job) ? 'Took' : 'Running for'} {formatRunTime(job)}
            </span>
          )}
          {job.status === 'running' && <JobProgress job={job} />}
          {job.status === 'running' && etaSeconds !== undefined && <span>About {formatDuration(etaSeconds)} left</span>}
        </p>
      </div>
      {cancelError && !hasEnded(job) && (
        <Alert>
          The job {isUnanswered(cancelError) ? 'may not have been' : 'was not'} cancelled. {cancelError.message}
        </Alert>
      )}
      {job.error && (
        <Alert>
          <b>{job.error.code}</b> {job.error.message}
        </Alert>
      )}
      {(job.warnings.length > 0 || job.trialsClearedAt) && (
        <ul class="notice" aria-label="Warnings">
          {job.warnings.map(({ code, message }) => (
            <li key={code + message}>
              <b>{code}</b> {message}
            </li>
          ))}
          {job.trialsClearedAt && (
            <li>
              Only its winning and leading trials are kept since {formatMoment(job.trialsClearedAt)}, so there are no
              charts of its search.
            </li>
          )}
        </ul>
      )}
    </>
  );
}
