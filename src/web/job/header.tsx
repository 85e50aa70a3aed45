import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, hasEnded, type Job } from '../api.js';
import { Alert, JobProgress, PageTitle, Status, Values } from '../components/basics.js';
import { Labels } from '../components/labels.js';
import { formatDuration, formatMoment, formatRunTime, sharedProblem } from '../format.js';
import { linkTo } from '../state/route.js';

export function JobHeader({ job }: { job: Job }): VNode {
  const [cancelError, setCancelError] = useState<string>();
  const cancel = (): void =>
    void api.cancel(job.id).then(
      () => setCancelError(undefined),
      (error: Error) => setCancelError(error.message),
    );
  const { etaSeconds } = job.progress;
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
            <a class="button" href={linkTo('/compare', { a: job.id })}>
              Compare
            </a>
          </div>
        </PageTitle>
        <p class="facts">
          <Values config={sharedProblem(job)} />
          <span>{job.device?.name ?? job.requestedDevice ?? 'Any device'}</span>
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
      {cancelError && <Alert>The job was not cancelled. {cancelError}</Alert>}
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
            <li>Only its winning and leading trials are kept since {formatMoment(job.trialsClearedAt)}.</li>
          )}
        </ul>
      )}
    </>
  );
}
