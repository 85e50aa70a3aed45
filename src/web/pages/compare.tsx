import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { api, type Best, type Job, type Trial } from '../api.js';
import { Alert, Note, PageTitle, Panel, Select, Status, Table, Values } from '../components/basics.js';
import { BestChart } from '../components/best-chart.js';
import {
  formatConfig,
  formatCount,
  formatMoment,
  formatRatio,
  formatRunTime,
  formatThroughput,
  formatTime,
} from '../format.js';
import { CasePicker, PartPicker, type Scope, scopeOf, useScopedTrials } from '../job/scope.js';
import { changeQuery, jobLink } from '../state/route.js';
import { useJob, useTrials } from '../state/use-job.js';
import { useRead } from '../state/use-read.js';

const OFFERED_JOBS = 200;

interface Side {
  job: Job;
  scope: Scope;
  prefix: string;
  problem: Job['problem'];
  best?: Best;
  trials: Trial[];
  error?: Error;
}

export function ComparePage({ query }: { query: URLSearchParams }): VNode {
  const { value: page, error } = useRead('jobs', () => api.jobs({ limit: OFFERED_JOBS }));
  const [a, b] = [query.get('a') ?? '', query.get('b') ?? ''];
  const offered = (page?.items ?? []).map(({ id, name, createdAt }): [string, string] => [
    id,
    `${name} · ${formatMoment(createdAt)} · ${id.slice(-6)}`,
  ]);
  const picker = (side: string, id: string): VNode => (
    <Select
      label={`Job ${side.toUpperCase()}`}
      value={id}
      options={offered.some(([known]) => known === id) ? offered : [[id, id || 'Choose…'], ...offered]}
      onChange={(chosen) => changeQuery({ [side]: chosen, [`${side}.part`]: undefined, [`${side}.case`]: undefined })}
    />
  );
  return (
    <>
      <PageTitle title="Compare">
        <div class="tools">
          {picker('a', a)}
          {picker('b', b)}
        </div>
      </PageTitle>
      {error && <Alert>{error.message}</Alert>}
      {a && b ? (
        <Pair key={`${a} ${b}`} ids={[a, b]} query={query} />
      ) : (
        <div class="panel">
          <Note>Choose two jobs.</Note>
        </div>
      )}
    </>
  );
}

function Pair({ ids, query }: { ids: [string, string]; query: URLSearchParams }): VNode {
  const [a, b] = [useJob(ids[0]), useJob(ids[1])];
  const error = a.error ?? b.error;
  if (error) return <Alert>{error.message}</Alert>;
  return a.value && b.value ? <Comparison jobs={[a.value, b.value]} query={query} /> : <Note>Loading…</Note>;
}

function useSide(job: Job, query: URLSearchParams, prefix: string): Side {
  const scope = scopeOf(job, query, prefix);
  const { trials, error } = useTrials(job);
  const inCase = scope.result.cases?.[scope.case ?? 0];
  const problem = { ...job.problem, ...inCase?.problem };
  return {
    job,
    scope,
    prefix,
    problem,
    best: (inCase ?? scope.result).best,
    trials: useScopedTrials(trials, scope),
    error,
  };
}

function verdict({ best: a }: Side, { best: b }: Side): string {
  if (!a || !b) return 'Only jobs that both have an ok trial can be ranked.';
  if (Math.abs(a.timeMs - b.timeMs) <= Math.hypot(a.uncertaintyMs ?? 0, b.uncertaintyMs ?? 0))
    return 'The best times differ by no more than their noise.';
  return a.timeMs < b.timeMs
    ? `A is ${formatRatio(b.timeMs / a.timeMs)} as fast as B.`
    : `B is ${formatRatio(a.timeMs / b.timeMs)} as fast as A.`;
}

function Comparison({ jobs, query }: { jobs: [Job, Job]; query: URLSearchParams }): VNode {
  const [a, b] = [useSide(jobs[0], query, 'a.'), useSide(jobs[1], query, 'b.')];
  const runs = useMemo(
    () => [
      { label: 'A', trials: a.trials },
      { label: 'B', trials: b.trials },
    ],
    [a.trials, b.trials],
  );
  const row = (heading: string, show: (side: Side) => ComponentChildren, marksChange = false): VNode => (
    <tr key={`${heading} ${marksChange}`}>
      <th scope="row">{heading}</th>
      {[a, b].map((side) => (
        <td key={side.prefix}>
          {marksChange && show(a) !== show(b) ? <mark>{show(side) ?? '–'}</mark> : (show(side) ?? '–')}
        </td>
      ))}
    </tr>
  );
  const configs = new Map([a, b].map((side) => [side, new Map(Object.entries(side.best?.config ?? {}))]));
  const names = [...new Set([...configs.values()].flatMap((config) => [...config.keys()]))];
  const sorted = ({ problem }: Side): string => formatConfig(Object.fromEntries(Object.entries(problem).sort()));
  const error = a.error ?? b.error;
  return (
    <>
      {error && <Alert>Some trials could not be read. {error.message}</Alert>}
      <p class="panel verdict">
        <b>{verdict(a, b)}</b> {sorted(a) !== sorted(b) && 'Their problems differ. '}
        {a.job.device?.name !== b.job.device?.name && 'Their devices differ.'}
      </p>
      <div class="columns even">
        <Panel title="Side by side">
          <div class="pair">
            <Table headings={['Field', 'A', 'B']}>
              {row('Job', ({ job }) => (
                <a href={jobLink(job.id)}>{job.name}</a>
              ))}
              {row('Status', ({ job }) => (
                <Status status={job.status} />
              ))}
              {jobs.some(({ parts, cases }) => parts || cases) &&
                row('Showing', (side) => (
                  <div class="tools">
                    <PartPicker {...side} />
                    <CasePicker {...side} />
                  </div>
                ))}
              {row('Device', ({ job }) => job.device?.name)}
              {row('Problem', ({ problem }) => (
                <Values config={problem} />
              ))}
              {row(
                'Best time',
                ({ best }) =>
                  best &&
                  `${formatTime(best.timeMs)}${best.uncertaintyMs === undefined ? '' : ` ± ${formatTime(best.uncertaintyMs)}`}`,
              )}
              {row('Speed-up', ({ best }) => best?.speedup && formatRatio(best.speedup))}
              {[a, b].some(({ best }) => formatThroughput(best)) &&
                row('Throughput', ({ best }) => formatThroughput(best))}
              {row(
                'Trials in all',
                ({ job: { progress } }) =>
                  `${formatCount(progress.done)}, of which ${formatCount(progress.failed)} failed`,
              )}
              {row('Took', ({ job }) => formatRunTime(job))}
              {row('Warnings', ({ job }) => job.warnings.map(({ code }) => code).join(', ') || undefined)}
              {row('Winner', ({ best }) => best?.engine, true)}
              {names.map((name) => row(name, (side) => configs.get(side)?.get(name)?.toString(), true))}
            </Table>
          </div>
        </Panel>
        <Panel title="Best time against trials">
          <BestChart runs={runs} />
        </Panel>
      </div>
    </>
  );
}
