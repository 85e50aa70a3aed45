import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Job, statusOf, type Trial } from '../api.js';
import { Alert, Note, PageTitle, Panel } from '../components/basics.js';
import { BestChart } from '../components/best-chart.js';
import { formatCount } from '../format.js';
import { Failures } from '../job/failures.js';
import { JobHeader } from '../job/header.js';
import { Leaders } from '../job/leaders.js';
import { Parameters } from '../job/parameters.js';
import { Cases, Engines, Parts, Winner } from '../job/results.js';
import { type Scope, useScope, useScopedTrials } from '../job/scope.js';
import { TrialTable } from '../job/trial-table.js';
import { KernelPanel } from '../kernel/panel.js';
import { useJob, useSpec, useTrials } from '../state/use-job.js';
import { useLater } from '../state/use-later.js';

/** From so many trials on, one batch is too much work for one frame. */
const STAGGER = { trials: 10_000, ms: 100 };

export function JobPage({ id, query }: { id: string; query: URLSearchParams }): VNode {
  const { value: job, error } = useJob(id);
  const isMissing = statusOf(error) === 404;
  if (job && !isMissing) return <JobView job={job} query={query} error={error} />;
  if (!error) return <Note>Loading…</Note>;
  return (
    <>
      <PageTitle title={isMissing ? 'No job' : 'The job could not be read'} />
      <Alert>{error.message}</Alert>
    </>
  );
}

function JobView({ job, query, error }: { job: Job; query: URLSearchParams; error?: Error }): VNode {
  const all = useTrials(job);
  const { lack } = all;
  const scope = useScope(job, useSpec(job.id).value, query);
  const trials = useScopedTrials(all.trials, scope);
  const loading =
    lack === 'loading' ? `Loading: ${formatCount(all.trials.length)} of ${formatCount(job.progress.done)}` : undefined;
  const ofScope = scope.case === undefined ? (scope.part ? ' of this part' : '') : ' of this case';
  const isBehind = all.trials.length < job.progress.done;
  const absence =
    lack === 'thinned' ? `No trial${ofScope} is kept.` : isBehind ? 'Loading…' : `No trial${ofScope} has ended.`;
  return (
    <div class="stack" aria-busy={loading !== undefined}>
      <JobHeader job={job} scope={scope} />
      {error && <Alert>The job could not be read again, so this may be out of date. {error.message}</Alert>}
      {all.error && <Alert>Some trials could not be read. {all.error.message}</Alert>}
      <Parts job={job} scope={scope} />
      <Winner job={job} scope={scope} />
      <Cases scope={scope} />
      {trials.length > 0 && lack !== 'thinned' && <Charts {...{ trials, scope, query, loading }} />}
      {trials.length > 0 && lack === 'thinned' && (
        <Leaders trials={trials} standing={scope.standing} absence="No trial that is kept is ok." />
      )}
      <KernelPanel job={job} scope={scope} query={query} />
      <Engines scope={scope} />
      {trials.length > 0 ? (
        <TrialTable key={`${scope.part} ${scope.case}`} standing={scope.standing} {...{ trials, query, lack }} />
      ) : (
        <Panel title="Trials">
          <Note>{absence}</Note>
        </Panel>
      )}
      {job.progress.done > 0 && <Failures {...{ job, scope, trials, lack, ofScope }} />}
    </div>
  );
}

function Charts({
  trials,
  scope,
  query,
  loading,
}: {
  trials: Trial[];
  scope: Scope;
  query: URLSearchParams;
  loading?: string;
}): VNode {
  const runs = useMemo(() => [{ label: 'Best so far', trials }], [trials]);
  const settled = useLater(trials, trials.length < STAGGER.trials ? 0 : STAGGER.ms);
  const absence = loading || scope.standing.best ? 'Loading…' : 'No trial is ok.';
  return (
    <>
      <div class="columns">
        <Panel title="Best time against trials" tools={loading}>
          <BestChart runs={runs} absence={absence} />
        </Panel>
        <Leaders trials={loading ? [] : trials} standing={scope.standing} absence={absence} />
      </div>
      {/* Part of the trials would give other importances, and cells that seem untried. */}
      {!loading && <Parameters trials={settled} query={query} />}
    </>
  );
}
