import type { ComponentChildren, VNode } from 'preact';
import { Panel, Status, Table, Values } from '../components/basics.js';
import {
  differences,
  formatCount,
  formatEstimate,
  formatRatio,
  formatRunTime,
  formatServedCases,
  formatThroughput,
  plural,
  sharedValues,
} from '../format.js';
import { CasePicker, PartPicker } from '../job/scope.js';
import { jobLink } from '../state/route.js';
import type { Side } from './side.js';
import { type Comparison, describeGap, type Estimate } from './verdict.js';

export function SideBySide({ a, b }: { a: Side; b: Side }): VNode {
  const sides = [a, b];
  const row = (heading: string, show: (side: Side) => ComponentChildren, marksChange = false): VNode => (
    <tr key={`${heading} ${marksChange}`}>
      <th scope="row">{heading}</th>
      {sides.map((side) => (
        <td key={side.prefix}>
          {marksChange && show(a) !== show(b) ? <mark>{show(side) ?? '–'}</mark> : (show(side) ?? '–')}
        </td>
      ))}
    </tr>
  );
  const configs = new Map(sides.map((side) => [side, new Map(Object.entries(side.best?.config ?? {}))]));
  const names = [...new Set([...configs.values()].flatMap((config) => [...config.keys()]))];
  return (
    <Panel title="Side by side">
      <div class="pair">
        <Table headings={['Field', 'A', 'B']}>
          {row('Job', ({ job }) => (
            <a href={jobLink(job.id)}>{job.name}</a>
          ))}
          {row('Status', ({ job }) => (
            <Status status={job.status} />
          ))}
          {sides.some(({ job: { parts, cases } }) => parts || cases) &&
            row('Showing', (side) => (
              <div class="tools">
                <PartPicker {...side} />
                <CasePicker {...side} />
              </div>
            ))}
          {row('Device', ({ job }) => job.device?.name)}
          {row('Problem', ({ outcomes }) => (
            <>
              {outcomes.length > 1 && `${plural(outcomes.length, 'case')} `}
              <Values config={sharedValues(outcomes.map(({ problem }) => problem))} />
            </>
          ))}
          {row(
            'Best time',
            ({ best, isAllCases, scope }) =>
              best &&
              `${formatEstimate(best)}${isAllCases ? `, the mean of ${formatServedCases(scope.result.cases ?? [])}` : ''}`,
          )}
          {row('Speed-up', ({ best }) => best?.speedup && formatRatio(best.speedup))}
          {sides.some(({ best }) => formatThroughput(best)) && row('Throughput', ({ best }) => formatThroughput(best))}
          {row(
            'Trials in all',
            ({ job: { progress } }) => `${formatCount(progress.done)}, of which ${formatCount(progress.failed)} failed`,
          )}
          {row('Took', ({ job }) => formatRunTime(job))}
          {row('Warnings', ({ job }) => job.warnings.map(({ code }) => code).join(', ') || undefined)}
          {row('Best engine', ({ best }) => best?.engine, true)}
          {names.map((name) => row(name, (side) => configs.get(side)?.get(name)?.toString(), true))}
        </Table>
      </div>
    </Panel>
  );
}

const formatOrDash = (time: Estimate | undefined): string => (time ? formatEstimate(time) : '–');

export function CaseByCase({ pairings, isOfCommon }: Comparison): VNode | null {
  if (pairings.length < 2) return null;
  const shared = [sharedValues(pairings.map(({ a }) => a.problem))];
  return (
    <Panel title="Case by case" tools={isOfCommon ? "Each job's common config" : "Each case's own winner"}>
      <Table headings={['Problem', '#A', '#B', 'Verdict']}>
        {pairings.map(({ a, b, times }, index) => (
          <tr key={index}>
            <td>
              <Values config={differences(a.problem, shared)} />
            </td>
            <td class="number">{formatOrDash(times?.[0] ?? a.best)}</td>
            <td class="number">{formatOrDash(times?.[1] ?? b.best)}</td>
            <td>{times ? (describeGap(times) ?? 'Within their noise') : 'Not both have a time'}</td>
          </tr>
        ))}
      </Table>
    </Panel>
  );
}
