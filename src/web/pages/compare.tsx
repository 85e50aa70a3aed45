import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { api } from '../api.js';
import { caveatsOn, type Loaded, type Side, useSide } from '../compare/side.js';
import { CaseByCase, SideBySide } from '../compare/tables.js';
import { compare, type Pairing } from '../compare/verdict.js';
import { Alert, Note, PageTitle, Panel } from '../components/basics.js';
import { BestChart } from '../components/best-chart.js';
import { JobPicker, OFFERED_JOBS } from '../components/job-picker.js';
import { useScopedTrials } from '../job/scope.js';
import { changeQuery } from '../state/route.js';
import { useJob, useSpec, useTrials } from '../state/use-job.js';
import { useRead } from '../state/use-read.js';

export function ComparePage({ query }: { query: URLSearchParams }): VNode {
  const { value: page, error } = useRead('jobs', () => api.jobs({ limit: OFFERED_JOBS }));
  const [a, b] = [query.get('a') ?? '', query.get('b') ?? ''];
  const picker = (side: string, id: string): VNode => (
    <JobPicker
      label={`Job ${side.toUpperCase()}`}
      jobs={page?.items ?? []}
      id={id}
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

function useLoaded(id: string): { loaded?: Loaded; error?: Error } {
  const [job, spec] = [useJob(id), useSpec(id)];
  return { loaded: job.value && spec.value && { job: job.value, spec: spec.value }, error: job.error ?? spec.error };
}

function Pair({ ids, query }: { ids: [string, string]; query: URLSearchParams }): VNode {
  const [a, b] = [useLoaded(ids[0]), useLoaded(ids[1])];
  const error = a.error ?? b.error;
  if (error) return <Alert>{error.message}</Alert>;
  return a.loaded && b.loaded ? <Comparison jobs={[a.loaded, b.loaded]} query={query} /> : <Note>Loading…</Note>;
}

function Comparison({ jobs, query }: { jobs: [Loaded, Loaded]; query: URLSearchParams }): VNode {
  const a = useSide('A', jobs[0], query, query.get('b.part') ?? undefined);
  const b = useSide('B', jobs[1], query, a.scope.part);
  const comparison = compare(a.outcomes, b.outcomes);
  return (
    <>
      <section class="panel verdict" aria-label="Verdict">
        <b>{comparison.verdict}</b> {caveatsOn(a, b).join(' ')}
      </section>
      <CaseByCase {...comparison} />
      <div class="columns even">
        <SideBySide a={a} b={b} />
        <Searches a={a} b={b} pairing={comparison.pairings[0]} />
      </div>
    </>
  );
}

/** A chart holds one case of each job: the first problem that they share, if there is one. */
function Searches({ a, b, pairing }: { a: Side; b: Side; pairing?: Pairing }): VNode {
  const [allOfA, allOfB] = [useTrials(a.job), useTrials(b.job)];
  const cases = [pairing?.a.case ?? a.scope.case, pairing?.b.case ?? b.scope.case];
  const ofA = useScopedTrials(allOfA.trials, { part: a.scope.part, case: cases[0] });
  const ofB = useScopedTrials(allOfB.trials, { part: b.scope.part, case: cases[1] });
  const runs = useMemo(
    () => [
      { label: 'A', trials: ofA },
      { label: 'B', trials: ofB },
    ],
    [ofA, ofB],
  );
  const lacks = [allOfA.lack, allOfB.lack];
  const error = allOfA.error ?? allOfB.error;
  const shown = cases.flatMap((index, side) => (index === undefined ? [] : `Case ${index} of ${'AB'[side]}`));
  return (
    <Panel title="Best time against trials" tools={shown.join(', ')}>
      {error && <Alert>Some trials could not be read. {error.message}</Alert>}
      {lacks.includes('thinned') ? (
        <Note>
          Only the leading trials of {lacks[0] === 'thinned' ? 'A' : 'B'} are kept, so its search cannot be drawn.
        </Note>
      ) : lacks.includes('loading') ? (
        <Note>Loading…</Note>
      ) : (
        <BestChart runs={runs} absence="No trial is ok." />
      )}
    </Panel>
  );
}
