import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { api, type Job, type Kernel, type KernelQuery } from '../api.js';
import { Alert, Note, Panel, Select, Values } from '../components/basics.js';
import { CopyButton, DownloadButton } from '../components/take-away.js';
import { formatServedCases } from '../format.js';
import type { Scope } from '../job/scope.js';
import { changeQuery } from '../state/route.js';
import { useRead } from '../state/use-read.js';
import { Changes, Code } from './code.js';
import { Grid, Requires } from './launch.js';
import { sourcesOf } from './sources.js';

export const KERNEL_ID = 'kernel';

interface Props {
  job: Job;
  scope: Scope;
  query: URLSearchParams;
}

/** What the user takes away: the WGSL, how to launch it, and what it needs of a device. */
export function KernelPanel({ job, scope, query }: Props): VNode | null {
  const { best, common } = scope.standing;
  const isCommon = common !== undefined && query.get('config') !== 'own';
  const chosen = isCommon ? common : best;
  if (!chosen) return null;
  const asked: KernelQuery = { part: scope.part || undefined, case: scope.case, ...(isCommon && { config: 'common' }) };
  const options: [string, string][] = [
    ['', `for ${formatServedCases(scope.result.cases ?? [])}`],
    ['own', `case ${scope.case}'s own`],
  ];
  const tools = common ? (
    <Select
      label="Config"
      value={isCommon ? '' : 'own'}
      options={options}
      onChange={(config) => changeQuery({ config })}
    />
  ) : (
    scope.case !== undefined && `Case ${scope.case}'s own`
  );
  return (
    <div id={KERNEL_ID} tabIndex={-1}>
      <Panel title={job.status === 'succeeded' ? "The winner's kernel" : 'The best kernel so far'} tools={tools}>
        <Reader
          version={JSON.stringify([asked, chosen.engine, chosen.config, job.status])}
          {...{ job, scope, query, asked }}
        />
      </Panel>
    </div>
  );
}

function Reader({ version, asked, ...props }: Props & { version: string; asked: KernelQuery }): VNode {
  const { value: kernel, error } = useRead(version, () => api.kernel(props.job.id, asked));
  if (kernel) return <KernelView kernel={kernel} {...props} />;
  return error ? <Alert>{error.message}</Alert> : <Note>Loading…</Note>;
}

function KernelView({ kernel, job, scope, query }: Props & { kernel: Kernel }): VNode {
  const engine = scope.task?.engines.find(({ name }) => name === kernel.engine);
  const sources = useMemo(() => sourcesOf(kernel, engine), [kernel, engine]);
  const asked = Number(query.get('source'));
  const index = sources[asked] ? asked : 0;
  const { text = '', submitted } = sources[index] ?? {};
  const showsChanges = query.get('view') === 'changes';
  const fileName = [job.name, scope.part, scope.case !== undefined && `case-${scope.case}`].filter(Boolean).join('-');
  const views: [string, string][] = [
    ['', 'the WGSL'],
    ['changes', 'its diff against the source'],
  ];
  return (
    <div class="kernel">
      <div>
        <div class="tools bar">
          {sources.length > 1 && (
            <Select
              label="Source"
              value={String(index)}
              options={sources.map(({ label }, each) => [String(each), label])}
              onChange={(source) => changeQuery({ source })}
            />
          )}
          <Select
            label="Show"
            value={showsChanges ? 'changes' : ''}
            options={views}
            onChange={(view) => changeQuery({ view })}
          />
          <CopyButton label="Copy WGSL" text={text} />
          <DownloadButton
            label="Download WGSL"
            name={`${fileName}${sources.length > 1 ? `-${index + 1}` : ''}.wgsl`}
            text={() => text}
          />
          <DownloadButton
            label="Download all as JSON"
            name={`${fileName}.json`}
            text={() => JSON.stringify(kernel, null, 2)}
          />
        </div>
        {!showsChanges && <Code key={index} text={text} />}
        {showsChanges && submitted !== undefined && <Changes key={index} submitted={submitted} text={text} />}
        {showsChanges && submitted === undefined && <Note>The job's source has not been read yet.</Note>}
      </div>
      <div>
        <p class="baked">
          <b>{kernel.engine}</b> <Values config={kernel.config} />
          {Object.keys(kernel.problem).length > 0 && (
            <span class="muted">
              for <Values config={kernel.problem} />
            </span>
          )}
        </p>
        <Grid kernel={kernel} sources={sources} />
        <Requires kernel={kernel} />
        {kernel.warnings?.map(({ code, message }) => (
          <p key={code + message} class="notice">
            <b>{code}</b> {message}
          </p>
        ))}
      </div>
    </div>
  );
}
