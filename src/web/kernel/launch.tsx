import type { VNode } from 'preact';
import type { Kernel } from '../api.js';
import { Note, Table, Values } from '../components/basics.js';
import { formatCount } from '../format.js';
import type { Source } from './sources.js';

const LISTED_STEPS = 24;

type Step = Kernel['dispatches'][number];

function nameOf(place: unknown): string {
  if (typeof place === 'string') return place;
  const { buffer, offset = 0 } = place as { buffer: string; offset?: number };
  return `${buffer} at byte ${offset}`;
}

function actionOf({ clear, copy, entryPoint, setup }: Step): string {
  const transfer = copy ? `Copy ${nameOf(copy.from)} to ${nameOf(copy.to)}` : clear && `Clear ${nameOf(clear)}`;
  return `${transfer || (entryPoint ?? 'Dispatch')}${setup ? ', once as set-up' : ''}`;
}

export function Grid({ kernel: { dispatches }, sources }: { kernel: Kernel; sources: Source[] }): VNode {
  const hasSeveral = sources.length > 1;
  const numberOf = ({ source }: Step): number =>
    Math.max(
      0,
      sources.findIndex(({ text }) => text === source),
    ) + 1;
  return (
    <>
      <Table headings={['Step', 'Workgroups', ...(hasSeveral ? ['Source'] : [])]}>
        {dispatches.slice(0, LISTED_STEPS).map((step, index) => (
          <tr key={index}>
            <td>
              {actionOf(step)} {step.overrides && <Values config={step.overrides} />}
            </td>
            <td class="grid">{step.indirect ? `from ${nameOf(step.indirect)}` : step.workgroups?.join(' × ')}</td>
            {hasSeveral && <td>{!step.copy && !step.clear && numberOf(step)}</td>}
          </tr>
        ))}
      </Table>
      {dispatches.length > LISTED_STEPS && <Note>The JSON has all {formatCount(dispatches.length)} steps.</Note>}
    </>
  );
}

export function Requires({ kernel: { requires } }: { kernel: Kernel }): VNode {
  const { limits, features, languageFeatures = [], unknown = [] } = requires;
  const needs = [
    ...Object.entries(limits).map(([name, value]) => [name, formatCount(value)]),
    ...features.map((name) => [name, 'feature']),
    ...languageFeatures.map((name) => [name, 'language feature']),
    ...unknown.map((name) => [name, 'not known']),
  ];
  if (needs.length === 0) return <Note>It requires nothing beyond WebGPU's defaults.</Note>;
  return (
    <Table headings={["Requires, beyond WebGPU's defaults", '#Value']}>
      {needs.map(([name, value]) => (
        <tr key={name}>
          <td class="breaks">{name}</td>
          <td class="number">{value}</td>
        </tr>
      ))}
    </Table>
  );
}
