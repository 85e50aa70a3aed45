import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { api, type Job } from '../api.js';
import { Alert, Note, Panel, Select, Status, Table, Values } from '../components/basics.js';
import { Labels } from '../components/labels.js';
import {
  formatCount,
  formatMoment,
  formatRatio,
  formatRunTime,
  formatServedCases,
  formatTime,
  plural,
  sharedValues,
} from '../format.js';
import { changeQuery, jobLink } from '../state/route.js';
import { useRead } from '../state/use-read.js';

const POLL_MS = 2000;
const PAGE_SIZE = 20;
const STATUSES: Job['status'][] = ['queued', 'running', 'succeeded', 'failed', 'cancelled'];

type Filter = { status?: Job['status']; name?: string; label?: string };

export function RecentJobs({ query }: { query: URLSearchParams }): VNode {
  const filter: Filter = {
    status: STATUSES.find((status) => status === query.get('status')),
    name: query.get('name') || undefined,
    label: query.get('label') || undefined,
  };
  const tools = (
    <>
      <TextFilter field="name" label="Name" value={filter.name} />
      <TextFilter field="label" label="Label" value={filter.label} />
      <Select
        label="Status"
        value={filter.status ?? ''}
        options={[['', 'any'], ...STATUSES]}
        onChange={(status) => changeQuery({ status, after: undefined })}
      />
    </>
  );
  return (
    <Panel title="Recent jobs" tools={tools}>
      <Pages filter={filter} cursors={query.get('after')?.split(' ') ?? []} />
    </Panel>
  );
}

/** Takes effect on Enter or on leaving, since half a name matches nothing. Emptying it does so at once. */
function TextFilter({ field, label, value = '' }: { field: string; label: string; value?: string }): VNode {
  const [text, setText] = useState(value);
  useEffect(() => setText(value), [value]);
  const apply = (given: string): void => void (given !== value && changeQuery({ [field]: given, after: undefined }));
  return (
    <label class="field">
      {label}
      <input
        type="search"
        size={12}
        placeholder="exact"
        value={text}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          if (currentTarget.value === '') apply('');
        }}
        onChange={(event) => apply(event.currentTarget.value)}
      />
    </label>
  );
}

/** `cursors` are those of the pages up to this one, since the service pages only forwards. */
function Pages({ filter, cursors }: { filter: Filter; cursors: string[] }): VNode {
  const cursor = cursors.at(-1) || undefined;
  const turnTo = (wanted: string[]): void => changeQuery({ after: wanted.join(' ') }, { isStep: true });
  const { value: page, error } = useRead(
    JSON.stringify([filter, cursor]),
    () => api.jobs({ ...filter, cursor, limit: PAGE_SIZE }),
    () => POLL_MS,
  );
  const next = page?.nextCursor;
  const absence = Object.values(filter).some(Boolean) ? 'No job matches.' : 'There are no jobs yet.';
  return (
    <>
      {error && <Alert>The list could not be brought up to date. {error.message}</Alert>}
      {!page && !error && <Note>Loading…</Note>}
      {page?.items.length === 0 && <Note>{cursor ? 'This page has no jobs.' : absence}</Note>}
      {page && page.items.length > 0 && (
        <Table
          headings={['Job', 'Status', '#Best time', '#Speed-up', 'Problem', '#Trials', '#Failed', '#Took', '#Posted']}
        >
          {page.items.map((job) => (
            <JobRow key={job.id} job={job} />
          ))}
        </Table>
      )}
      {(next || cursor) && (
        // A disabled button would drop the keyboard's focus.
        <nav class="tools pager" aria-label="Pages of jobs">
          <button type="button" aria-disabled={!cursor} onClick={() => cursor && turnTo(cursors.slice(0, -1))}>
            Newer
          </button>
          <span>Page {cursors.length + 1}</span>
          <button type="button" aria-disabled={!next} onClick={() => next && turnTo([...cursors, next])}>
            Older
          </button>
        </nav>
      )}
    </>
  );
}

function JobRow({ job }: { job: Job }): VNode {
  const { best, progress, cases, parts } = job;
  return (
    <tr>
      <td class="name">
        <a href={jobLink(job.id)}>{job.name}</a> <Labels job={job} />
        {job.device && <div class="muted">{job.device.name}</div>}
      </td>
      <td>
        <Status status={job.status} />
      </td>
      <td class="number">
        {formatTime(best?.timeMs)}
        {best && cases && <div class="muted">mean of {formatServedCases(cases)}</div>}
      </td>
      <td class="number">{best?.speedup === undefined ? '–' : formatRatio(best.speedup)}</td>
      <td class="problem">
        {cases && `${plural(cases.length, 'case')} `}
        {parts && parts.length > 1 && `${plural(parts.length, 'part')} `}
        <Values config={parts ? {} : sharedValues(cases?.map(({ problem }) => problem) ?? [job.problem])} />
      </td>
      <td class="number">{formatCount(progress.done)}</td>
      <td class="number">{formatCount(progress.failed)}</td>
      <td class="number">{formatRunTime(job)}</td>
      <td class="number muted">{formatMoment(job.createdAt)}</td>
    </tr>
  );
}
