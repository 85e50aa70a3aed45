import type { VNode } from 'preact';
import { isDefault } from '../analysis/marks.js';
import type { Best, Job } from '../api.js';
import { Marks, Panel, Table, Values } from '../components/basics.js';
import {
  differences,
  formatCount,
  formatEstimate,
  formatRatio,
  formatServedCases,
  formatThroughput,
  formatTime,
  plural,
  sharedValues,
} from '../format.js';
import { changeQuery } from '../state/route.js';
import type { Scope } from './scope.js';

const CHECKS: Record<Job['verification'], string> = {
  expected: 'checked against expected values',
  reference: 'checked against a reference',
  baseline: 'checked against the first config',
  none: 'not checked',
};

function Figure({ name, value, note }: { name: string; value: string | VNode; note?: string | VNode }): VNode {
  return (
    <div>
      <dt>{name}</dt>
      <dd class="figure">{value}</dd>
      <dd class="muted">{note}</dd>
    </div>
  );
}

function describeLack({ status }: Job): string {
  return status === 'succeeded' ? 'No config was ok in every case.' : 'No config has been chosen for all cases.';
}

function BestConfig({ best, scope }: { best: Best; scope: Scope }): VNode {
  return (
    <>
      <Values config={best.config} /> <Marks marks={isDefault(best, scope.task?.engines) ? ['default'] : []} />
    </>
  );
}

function Ties({ ties, scope }: { ties: Best[]; scope: Scope }): VNode {
  return (
    <details>
      <summary>The configs that the samples cannot tell from it</summary>
      <Table headings={['#Time', 'Config']}>
        {ties.map((tie, index) => (
          <tr key={index}>
            <td class="number">{formatEstimate(tie)}</td>
            <td class="wide breaks">
              {tie.engine} <BestConfig best={tie} scope={scope} />
            </td>
          </tr>
        ))}
      </Table>
    </details>
  );
}

export function Winner({ job, scope }: { job: Job; scope: Scope }): VNode {
  const { best, cases } = scope.result;
  const { done, failed, reused, space, estimated } = job.progress;
  const throughput = formatThroughput(best);
  const title = [
    job.status === 'succeeded' ? 'Winner' : 'Best so far',
    scope.part && `of ${scope.part}`,
    cases && best && `for ${formatServedCases(cases)}`,
  ];
  const timeNotes = [
    best?.uncertaintyMs !== undefined && `± ${formatTime(best.uncertaintyMs)}`,
    best?.ties?.length && `tied with ${plural(best.ties.length, 'config')}`,
  ];
  const trialNotes = [
    `${formatCount(failed)} failed`,
    reused > 0 && `${formatCount(reused)} reused`,
    `space of ${estimated ? 'about ' : ''}${formatCount(space)}`,
  ];
  return (
    <section class="panel" aria-label="Result">
      <dl class="figures">
        <Figure
          name={title.filter(Boolean).join(' ')}
          value={best?.engine ?? '–'}
          note={best ? <BestConfig best={best} scope={scope} /> : cases && describeLack(job)}
        />
        <Figure
          name={cases ? 'Mean time' : 'Time'}
          value={formatTime(best?.timeMs)}
          note={timeNotes.filter(Boolean).join(', ')}
        />
        {best?.speedup !== undefined && (
          <Figure
            name="Speed-up"
            value={formatRatio(best.speedup)}
            note={best.speedup === 1 ? 'nothing tried is surely faster than the default' : 'over the default'}
          />
        )}
        {throughput && <Figure name="Throughput" value={throughput} />}
        <Figure
          name={cases || job.parts ? 'Trials of the whole job' : 'Trials'}
          value={formatCount(done)}
          note={`${trialNotes.filter(Boolean).join(', ')}; ${CHECKS[job.verification]}`}
        />
      </dl>
      {best?.ties && best.ties.length > 0 && <Ties ties={best.ties} scope={scope} />}
    </section>
  );
}

function BestCells({ best, otherwise }: { best?: Best; otherwise?: string }): VNode {
  return (
    <>
      <td class="number">{formatTime(best?.timeMs)}</td>
      <td>
        {best ? (
          <>
            {best.engine} <Values config={best.config} />
          </>
        ) : (
          <span class="muted">{otherwise}</span>
        )}
      </td>
    </>
  );
}

function Chooser({ text, isChosen, onClick }: { text: string; isChosen: boolean; onClick: () => void }): VNode {
  return (
    <button type="button" class="chooser" aria-pressed={isChosen} onClick={onClick}>
      {text}
    </button>
  );
}

export function Parts({ job: { parts }, scope }: { job: Job; scope: Scope }): VNode | null {
  if (!parts || parts.length < 2) return null;
  return (
    <Panel title="Parts" tools="The rest of the page shows the chosen one.">
      <Table headings={['Part', '#Time', 'Best config']}>
        {parts.map(({ name, best, error }) => (
          <tr key={name}>
            <td>
              <Chooser
                text={name}
                isChosen={name === scope.part}
                onClick={() => changeQuery({ part: name, case: undefined, trial: undefined })}
              />
            </td>
            <BestCells best={best} otherwise={error?.message} />
          </tr>
        ))}
      </Table>
    </Panel>
  );
}

export function Cases({ scope }: { scope: Scope }): VNode | null {
  if (!scope.result.cases) return null;
  const problems = scope.result.cases.map(({ problem }) => problem);
  const shared = [sharedValues(problems)];
  return (
    <Panel title="Cases" tools="The charts, kernel, trials and failures show the chosen one.">
      <Table headings={['Case', 'Problem', '#Best time', 'Its own best', '#Common config']}>
        {scope.result.cases.map(({ problem, best, common, error }, index) => (
          <tr key={index}>
            <td>
              <Chooser
                text={`Case ${index}`}
                isChosen={index === scope.case}
                onClick={() => changeQuery({ case: String(index), trial: undefined })}
              />
            </td>
            <td>
              <Values config={problems.length > 1 ? differences(problem, shared) : problem} />
            </td>
            <BestCells best={best} otherwise={error?.message} />
            <td class="number">{formatTime(common?.timeMs)}</td>
          </tr>
        ))}
      </Table>
    </Panel>
  );
}

export function Engines({ scope }: { scope: Scope }): VNode | null {
  const { result } = scope;
  // With cases, engines are ranked only at the end.
  if (result.engines.length < 2 || result.engines.every(({ rank, failed }) => !rank && !failed)) return null;
  const ranked = result.engines.toSorted(
    (left, right) => (left.rank ?? Number.MAX_VALUE) - (right.rank ?? Number.MAX_VALUE),
  );
  return (
    <Panel title={result.cases ? 'Engines, over all cases' : 'Engines'}>
      <Table headings={['Engine', '#Rank', '#Best time', 'Best config', '#Failed']}>
        {ranked.map(({ name, rank, best, failed }) => (
          <tr key={name}>
            <td class="name">{name}</td>
            <td class="number">{rank ?? '–'}</td>
            <td class="number">{formatTime(best?.timeMs)}</td>
            <td>{best && <BestConfig best={best} scope={scope} />}</td>
            <td class="number">{formatCount(failed)}</td>
          </tr>
        ))}
      </Table>
    </Panel>
  );
}
