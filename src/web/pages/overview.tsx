import type { VNode } from 'preact';
import { api, type Job } from '../api.js';
import { Alert, JobProgress, Note, PageTitle, Panel, Status, Table } from '../components/basics.js';
import { DevicesPanel } from '../devices/panel.js';
import { formatDuration } from '../format.js';
import { useCell } from '../state/cell.js';
import { stalledReads } from '../state/retry.js';
import { jobLink } from '../state/route.js';
import { useRead } from '../state/use-read.js';
import { RecentJobs } from './recent-jobs.js';

const POLL_MS = 2000;
const LISTED = 50;

export function OverviewPage({ query }: { query: URLSearchParams }): VNode {
  const { value, error } = useRead(
    'overview',
    () =>
      Promise.all([
        api.jobs({ status: 'running', limit: LISTED }),
        api.jobs({ status: 'queued', order: 'next', limit: LISTED }),
        api.devices(),
      ]),
    () => POLL_MS,
  );
  const isStalled = useCell(stalledReads) > 0;
  const [running, queued, devices] = value ?? [];
  const active = [...(running?.items ?? []), ...(queued?.items ?? [])];
  const counts =
    running &&
    queued &&
    `${running.items.length}${running.nextCursor ? '+' : ''} running, ${queued.items.length}${queued.nextCursor ? '+' : ''} queued`;
  return (
    <>
      <PageTitle title="Jobs" />
      {error && <Alert>The queue and the devices could not be brought up to date. {error.message}</Alert>}
      <div class="columns">
        <Panel title="Queue" tools={counts}>
          {value && active.length === 0 && (
            <Note>
              Nothing is running or waiting. <a href="#/new">Submit an example</a>.
            </Note>
          )}
          {active.length > 0 && (
            <Table headings={['Job', 'Status', '#Priority', 'Progress']}>
              {active.map((job) => (
                <QueueRow key={job.id} job={job} />
              ))}
            </Table>
          )}
          {queued?.nextCursor && <Note>These run next. More jobs wait behind them.</Note>}
        </Panel>
        <DevicesPanel devices={devices} running={running?.items ?? []} isCurrent={!isStalled && !error} />
      </div>
      <RecentJobs query={query} />
    </>
  );
}

function QueueRow({ job }: { job: Job }): VNode {
  const { etaSeconds } = job.progress;
  const waitedSeconds = Math.max(0, Date.now() - Date.parse(job.createdAt)) / 1000;
  const obstacle = job.warnings.find(({ code }) => code === 'no-device' || code === 'device-gone');
  return (
    <tr>
      <td class="name">
        <a href={jobLink(job.id)}>{job.name}</a>
      </td>
      <td>
        <Status status={job.status} />
      </td>
      <td class="number">{job.priority}</td>
      {job.status === 'running' ? (
        <td>
          <JobProgress job={job} />{' '}
          {etaSeconds !== undefined && <span class="muted">{formatDuration(etaSeconds)} left</span>}
        </td>
      ) : (
        <td class="muted">
          Waiting for {formatDuration(waitedSeconds)}. {obstacle?.message}
        </td>
      )}
    </tr>
  );
}
