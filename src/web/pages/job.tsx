import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { hasEnded, type Job, type Trial } from '../api.js';
import { Alert, Note, PageTitle, Panel } from '../components/basics.js';
import { BestChart } from '../components/best-chart.js';
import { formatCount } from '../format.js';
import { Failures } from '../job/failures.js';
import { JobHeader } from '../job/header.js';
import { Leaders } from '../job/leaders.js';
import { Parameters } from '../job/parameters.js';
import { Cases, Engines, Parts, Winner } from '../job/results.js';
import { scopeOf, useScopedTrials } from '../job/scope.js';
import { TrialTable } from '../job/trial-table.js';
import { useJob, useTrials } from '../state/use-job.js';
import { useLater } from '../state/use-later.js';

/** From so many trials on, one batch is too much work for one frame. */
const STAGGER = { trials: 10_000, ms: 100 };

export function JobPage({ id, query }: { id: string; query: URLSearchParams }): VNode {
  const { value: job, error } = useJob(id);
  if (job) return <JobView job={job} query={query} />;
  if (!error) return <Note>Loading…</Note>;
  return (
    <>
      <PageTitle title="No job" />
      <Alert>{error.message}</Alert>
    </>
  );
}

function JobView({ job, query }: { job: Job; query: URLSearchParams }): VNode {
  const all = useTrials(job);
  const scope = scopeOf(job, query);
  const trials = useScopedTrials(all.trials, scope);
  const loading =
    hasEnded(job) && !all.isComplete
      ? `Loading: ${formatCount(all.trials.length)} of ${formatCount(job.progress.done)}`
      : undefined;
  return (
    <div class="stack" aria-busy={loading !== undefined}>
      <JobHeader job={job} />
      {all.error && <Alert>Some trials could not be read. {all.error.message}</Alert>}
      <Parts job={job} scope={scope} />
      <Winner job={job} scope={scope} />
      <Cases scope={scope} />
      {trials.length > 0 && <Charts trials={trials} query={query} loading={loading} />}
      <Engines scope={scope} />
      {trials.length > 0 ? (
        <>
          <TrialTable key={`${scope.part} ${scope.case}`} trials={trials} />
          <Failures job={job} scope={scope} />
        </>
      ) : (
        <Panel title="Trials">
          <Note>{loading ?? 'No trial has ended.'}</Note>
        </Panel>
      )}
    </div>
  );
}

function Charts({ trials, query, loading }: { trials: Trial[]; query: URLSearchParams; loading?: string }): VNode {
  const runs = useMemo(() => [{ label: 'Best so far', trials }], [trials]);
  const settled = useLater(trials, trials.length < STAGGER.trials ? 0 : STAGGER.ms);
  return (
    <>
      <div class="columns">
        <Panel title="Best time against trials" tools={loading}>
          <BestChart runs={runs} />
        </Panel>
        <Leaders trials={trials} />
      </div>
      <Parameters trials={settled} query={query} />
    </>
  );
}
