import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { parameterNames, valueIn } from '../analysis/axis.js';
import { sortedPlaces } from '../analysis/ranking.js';
import type { Trial, Value } from '../api.js';
import { Panel, Select, Status } from '../components/basics.js';
import { formatCount, formatTime, plural } from '../format.js';

/** As `.trials` has it in the style sheet. */
const ROW_PX = 28;
const ROWS = { visible: 16, spare: 10 };

interface Column {
  id: string;
  heading: string;
  widthPx: number;
  isText?: boolean;
  value: (trial: Trial, place: number) => Value | undefined;
  show?: (trial: Trial) => string | VNode;
}

function timeColumn(id: 'timeMs' | 'uncertaintyMs' | 'compileMs', heading: string): Column {
  return { id, heading, widthPx: 88, value: (trial) => trial[id], show: (trial) => formatTime(trial[id] || undefined) };
}

function noteOn({ error, finalist, dropped, reusedFrom }: Trial): string | undefined {
  const notes = [error?.message, finalist && 'finalist', dropped && 'stopped early', reusedFrom && 'reused'];
  return notes.filter(Boolean).join(', ') || undefined;
}

function columnsFor(names: string[]): Column[] {
  return [
    { id: 'number', heading: 'Trial', widthPx: 72, value: (_, place) => place + 1 },
    timeColumn('timeMs', 'Time'),
    timeColumn('uncertaintyMs', '± 95 %'),
    { id: 'engine', heading: 'Engine', widthPx: 100, isText: true, value: ({ engine }) => engine },
    {
      id: 'status',
      heading: 'Status',
      widthPx: 128,
      isText: true,
      value: ({ status }) => status,
      show: ({ status }) => <Status status={status} />,
    },

    ...names.map((name) => ({
      id: `parameter ${name}`,
      heading: name,
      widthPx: Math.min(200, Math.max(68, 38 + name.length * 9)),
      value: (trial: Trial) => valueIn(trial, name),
    })),
    { id: 'samples', heading: 'Samples', widthPx: 88, value: ({ samplesMs }) => samplesMs.length },
    timeColumn('compileMs', 'Compile'),
    { id: 'note', heading: 'Note', widthPx: 220, isText: true, value: noteOn },
  ];
}

export function TrialTable({ trials }: { trials: Trial[] }): VNode {
  const [sort, setSort] = useState({ id: 'timeMs', isDescending: false });
  const [status, setStatus] = useState('');
  const [topRow, setTopRow] = useState(0);
  const scroller = useRef<HTMLElement>(null);
  const lastOrder = useRef<number[]>([]);
  const columns = useMemo(() => columnsFor(parameterNames(trials)), [trials]);
  const statuses = useMemo(() => [...new Set(trials.map((trial) => trial.status))].sort(), [trials]);
  const places = useMemo(() => {
    const { value } = columns.find(({ id }) => id === sort.id) ?? (columns[0] as Column);
    const sorted = sortedPlaces(trials.map(value), sort.isDescending, lastOrder.current);
    lastOrder.current = sorted;
    return status ? sorted.filter((place) => trials[place]?.status === status) : sorted;
  }, [trials, columns, sort, status]);

  const sortBy = (id: string): void => {
    lastOrder.current = [];
    setSort({ id, isDescending: id === sort.id && !sort.isDescending });
    scroller.current?.scrollTo({ top: 0 });
  };
  const first = Math.max(0, Math.min(topRow, places.length - ROWS.visible) - ROWS.spare);
  const shown = places.slice(first, first + ROWS.visible + 2 * ROWS.spare);
  const direction = sort.isDescending ? 'descending' : 'ascending';
  const tools = (
    <>
      <span>{plural(places.length, 'trial')}</span>
      <Select label="Status" value={status} options={[['', 'any'], ...statuses]} onChange={setStatus} />
    </>
  );
  return (
    <Panel title="Trials" tools={tools}>
      <section
        class="trials"
        ref={scroller}
        aria-label="Trial rows"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls only what has the focus.
        tabIndex={0}
        onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_PX))}
      >
        <table
          aria-rowcount={places.length + 1}
          style={{ minWidth: `${columns.reduce((sum, { widthPx }) => sum + widthPx, 0)}px` }}
        >
          <thead>
            <tr aria-rowindex={1}>
              {columns.map(({ id, heading, widthPx, isText }) => (
                <th
                  key={id}
                  scope="col"
                  class={isText ? undefined : 'number'}
                  style={{ width: `${widthPx}px` }}
                  aria-sort={id === sort.id ? direction : undefined}
                >
                  <button type="button" onClick={() => sortBy(id)}>
                    {heading}
                  </button>
                </th>
              ))}
            </tr>
          </thead>
          <Gap rows={first} />
          <tbody>
            {shown.map((place, offset) => (
              <Row
                key={place}
                trial={trials[place] as Trial}
                place={place}
                rowIndex={first + offset + 2}
                columns={columns}
              />
            ))}
          </tbody>
          <Gap rows={places.length - first - shown.length} />
        </table>
      </section>
    </Panel>
  );
}

/** Stands for the rows that are out of sight. */
function Gap({ rows }: { rows: number }): VNode {
  return (
    <tbody aria-hidden="true">
      <tr style={{ height: `${rows * ROW_PX}px` }} />
    </tbody>
  );
}

function Row({
  trial,
  place,
  rowIndex,
  columns,
}: {
  trial: Trial;
  place: number;
  rowIndex: number;
  columns: Column[];
}): VNode {
  return (
    <tr aria-rowindex={rowIndex}>
      {columns.map(({ id, isText, value, show }) => {
        const text = id === 'number' ? formatCount(place + 1) : String(value(trial, place) ?? '');
        return (
          <td key={id} class={isText ? undefined : 'number'} title={text}>
            {show ? show(trial) : text}
          </td>
        );
      })}
    </tr>
  );
}
