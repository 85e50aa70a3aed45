import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { hasEnded, type Job } from '../api.js';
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
  const runs = useMemo(() => [{ label: 'Best so far', trials }], [trials]);
  const isLoading = hasEnded(job) && !all.isComplete;
  return (
    <div class="stack" aria-busy={isLoading}>
      <JobHeader job={job} />
      {all.error && <Alert>Some trials could not be read. {all.error.message}</Alert>}
      <Parts job={job} scope={scope} />
      <Winner job={job} scope={scope} />
      <Cases scope={scope} />
      <div class="columns">
        <Panel
          title="Best time against trials"
          tools={isLoading && `Loading: ${formatCount(all.trials.length)} of ${formatCount(job.progress.done)}`}
        >
          <BestChart runs={runs} />
        </Panel>
        <Leaders trials={trials} />
      </div>
      <Parameters trials={trials} query={query} />
      <Engines scope={scope} />
      <TrialTable key={`${scope.part} ${scope.case}`} trials={trials} />
      <Failures job={job} scope={scope} />
    </div>
  );
}
