import type { VNode } from 'preact';
import { api, type FailureGroup, hasEnded, type Job, type Trial } from '../api.js';
import { Alert, Note, Panel, Status, Values } from '../components/basics.js';
import { plural } from '../format.js';
import { useRead } from '../state/use-read.js';
import type { Scope } from './scope.js';

const POLL_MS = 3000;

interface Props {
  job: Job;
  scope: Scope;
  /** Those of the scope that have been read. */
  trials: Trial[];
  lack?: 'loading' | 'thinned';
  /** Such as " of this case". */
  ofScope: string;
}

export function Failures({ job, scope, trials, lack, ofScope }: Props): VNode {
  const filter = { part: scope.part || undefined, case: scope.case };
  const { value: page, error } = useRead(
    JSON.stringify([job.id, filter, hasEnded(job)]),
    () => api.failureGroups(job.id, filter),
    () => (hasEnded(job) ? undefined : POLL_MS),
  );
  const groups = page?.items ?? [];
  const isThinned = lack === 'thinned' && job.progress.failed > 0;
  // While the job runs, its count and its trials are ahead of this list.
  const isBehind = ofScope ? trials.some(({ status }) => status !== 'ok') : job.progress.failed > 0;
  const isKnown = page && !isBehind;
  return (
    <Panel title="Failures" tools={page?.nextCursor && `The ${groups.length} most frequent causes`}>
      {error && <Alert>{error.message}</Alert>}
      {isThinned && (
        <Note>
          The job had {plural(job.progress.failed, 'failed trial')}. Only those of its winning configs are kept.
        </Note>
      )}
      {!isThinned && !error && groups.length === 0 && (
        <Note>{isKnown ? `No trial${ofScope} has failed.` : 'Loading…'}</Note>
      )}
      {[...new Set(groups.map(({ engine }) => engine))].map((engine) => (
        <div key={engine} class="failures">
          <h3>{engine}</h3>
          <ul>
            {groups
              .filter((group) => group.engine === engine)
              .map((group) => (
                <Cause key={group.status + group.cause} group={group} />
              ))}
          </ul>
        </div>
      ))}
    </Panel>
  );
}

function Cause({ group: { status, count, shared, example } }: { group: FailureGroup }): VNode {
  return (
    <li>
      <p class="facts">
        <Status status={status} />
        <span>{plural(count, 'trial')}</span>
        {count > 1 && Object.keys(shared).length > 0 && (
          <span>
            all with <Values config={shared} />
          </span>
        )}
        {Object.keys(example.config).length > 0 && (
          <span>
            {count > 1 && 'such as '}
            <Values config={example.config} />
          </span>
        )}
      </p>
      <p class="message">{example.error?.message}</p>
      {example.error && <OffendingLine error={example.error} />}
    </li>
  );
}

export function OffendingLine({ error }: { error: NonNullable<Trial['error']> }): VNode | null {
  const { file, line, column, sourceLine } = error;
  if (line === undefined) return null;
  const text = sourceLine ?? '';
  const start = column === undefined ? text.length : column - 1;
  const token = /^\w+|^./u.exec(text.slice(start))?.[0] ?? '';
  return (
    <pre class="source">
      <span class="muted">
        {file ? `${file}:` : 'line '}
        {line}
        {column !== undefined && `:${column}`}
      </span>
      <code>
        {text.slice(0, start)}
        {token && <mark>{token}</mark>}
        {text.slice(start + token.length)}
      </code>
    </pre>
  );
}
