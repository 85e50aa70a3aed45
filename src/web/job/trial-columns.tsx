import type { VNode } from 'preact';
import { cached } from '../../util/collections.js';
import { parameterNames, valueIn } from '../analysis/axis.js';
import { marksOf, type Standing } from '../analysis/marks.js';
import { shortNames } from '../analysis/names.js';
import type { Trial, Value } from '../api.js';
import { Marks, Status } from '../components/basics.js';
import { formatRatio, formatTime } from '../format.js';

const LONGEST_TEXT = 32;
const CHARACTER_PX = 8.5;

export interface Column {
  id: string;
  heading: string;
  widthPx: number;
  isText?: boolean;
  value: (trial: Trial) => Value | undefined;
  show?: (trial: Trial) => string | VNode | undefined;
}

/** The values in the columns whose width follows from them. Trials only gain in number, so each is read once. */
export class SeenValues {
  private readonly byColumn = new Map<string, Set<Value>>();
  private count = 0;

  add(trials: Trial[]): void {
    for (const { engine, config } of trials.slice(this.count)) {
      this.of('engine').add(engine);
      for (const [name, value] of Object.entries(config)) this.of(`config.${name}`).add(value);
    }
    this.count = trials.length;
  }

  of(id: string): Set<Value> {
    return cached(this.byColumn, id, () => new Set());
  }
}

function fitted(column: Omit<Column, 'widthPx'>, seen: SeenValues): Column {
  const texts = shortNames(Array.from(seen.of(column.id), String), LONGEST_TEXT);
  const longest = [...texts.values()].reduce((most, { length }) => Math.max(most, length), column.heading.length + 1);
  const widthPx = Math.max(68, 30 + longest * CHARACTER_PX);
  return { ...column, widthPx, show: (trial) => texts.get(String(column.value(trial))) };
}

function timeColumn(id: 'timeMs' | 'uncertaintyMs' | 'compileMs', heading: string): Column {
  return { id, heading, widthPx: 88, value: (trial) => trial[id], show: (trial) => formatTime(trial[id] || undefined) };
}

export function notesOn({ finalist, dropped, reusedFrom }: Trial): string[] {
  return [finalist && 'finalist', dropped && 'stopped early', reusedFrom && 'reused'].filter(Boolean) as string[];
}

const SLOWDOWN: Column = {
  id: 'slowdown',
  heading: 'Slowdown',
  widthPx: 96,
  value: ({ slowdown }) => slowdown,
  show: ({ slowdown }) => (slowdown ? formatRatio(slowdown) : ''),
};

export function columnsFor(trials: Trial[], seen: SeenValues, standing: Standing): Column[] {
  seen.add(trials);
  return [
    timeColumn('timeMs', 'Time'),
    {
      id: 'status',
      heading: 'Status',
      widthPx: standing.common ? 280 : 210,
      isText: true,
      value: ({ status }) => status,
      show: (trial) => (
        <>
          <Status status={trial.status} /> <Marks marks={marksOf(trial, standing)} />
        </>
      ),
    },
    timeColumn('uncertaintyMs', '± 95 %'),
    ...(trials.some(({ slowdown }) => slowdown) ? [SLOWDOWN] : []),
    fitted({ id: 'engine', heading: 'Engine', isText: true, value: ({ engine }) => engine }, seen),
    ...parameterNames(trials).map((name) =>
      fitted({ id: `config.${name}`, heading: name, value: (trial) => valueIn(trial, name) }, seen),
    ),
    { id: 'samples', heading: 'Samples', widthPx: 88, value: ({ samplesMs }) => samplesMs.length },
    timeColumn('compileMs', 'Compile'),
    {
      id: 'note',
      heading: 'Note',
      widthPx: 220,
      isText: true,
      value: (trial) => trial.error?.message ?? (notesOn(trial).join(', ') || undefined),
    },
  ];
}
