import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Standing } from '../analysis/marks.js';
import { sortedPlaces } from '../analysis/ranking.js';
import type { Trial } from '../api.js';
import { Panel, Select } from '../components/basics.js';
import { formatCount, plural } from '../format.js';
import { changeQuery } from '../state/route.js';
import { type Column, columnsFor, SeenValues } from './trial-columns.js';
import { TrialDetails } from './trial-details.js';

/** As `.trials` has it in the style sheet. */
const ROW_PX = 28;
const ROWS = { visible: 16, spare: 10 };
const NUMBER = { id: 'number', widthPx: 84 };
const USUAL_SORT = 'timeMs';

interface Props {
  trials: Trial[];
  standing: Standing;
  query: URLSearchParams;
  /** Why these are not all the trials, if they are not. */
  lack?: 'loading' | 'thinned';
}

/** Must be keyed by the part and the case. */
export function TrialTable({ trials, standing, query, lack }: Props): VNode {
  const [topRow, setTopRow] = useState(0);
  const [seen] = useState(() => new SeenValues());
  const [firstChosen] = useState(query.get('trial'));
  const scroller = useRef<HTMLElement>(null);
  const lastOrder = useRef({ sort: '', places: [] as number[] });
  const columns = useMemo(() => columnsFor(trials, seen, standing), [trials, standing]);
  const headings = [{ ...NUMBER, heading: lack === 'thinned' ? 'Kept' : 'Trial', isText: false }, ...columns];
  const sort = query.get('sort') ?? USUAL_SORT;
  const isDescending = sort.startsWith('-');
  const sortedId = headings.find(({ id }) => id === sort.replace(/^-/, ''))?.id ?? USUAL_SORT;
  const status = query.get('status') ?? '';
  const statuses = useMemo(
    () => [...new Set<string>(trials.map((trial) => trial.status)).add(status)].filter(Boolean).sort(),
    [trials, status],
  );
  const places = useMemo(() => {
    const values = trials.map(columns.find(({ id }) => id === sortedId)?.value ?? ((_, place) => place));
    const sorted = sortedPlaces(values, isDescending, lastOrder.current.sort === sort ? lastOrder.current.places : []);
    lastOrder.current = { sort, places: sorted };
    return status ? sorted.filter((place) => trials[place]?.status === status) : sorted;
  }, [trials, sort, sortedId, status]);
  useEffect(() => scroller.current?.scrollTo({ top: 0 }), [sort, status]);

  const chosen = Number(query.get('trial')) - 1;
  const first = Math.max(0, Math.min(topRow, places.length - ROWS.visible) - ROWS.spare);
  const shown = places.slice(first, first + ROWS.visible + 2 * ROWS.spare);
  const direction = isDescending ? 'descending' : 'ascending';
  const tools = (
    <>
      <span>
        {plural(places.length, 'trial')}
        {lack && (lack === 'thinned' ? ' kept' : ' loaded so far')}
      </span>
      <Select
        label="Status"
        value={status}
        options={[['', 'any'], ...statuses]}
        onChange={(status) => changeQuery({ status })}
      />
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
          style={{ minWidth: `${headings.reduce((sum, { widthPx }) => sum + widthPx, 0)}px` }}
        >
          <thead>
            <tr aria-rowindex={1}>
              {headings.map(({ id, heading, widthPx, isText }) => (
                <th
                  key={id}
                  scope="col"
                  class={isText ? undefined : 'number'}
                  style={{ width: `${widthPx}px` }}
                  aria-sort={id === sortedId ? direction : undefined}
                >
                  <button
                    type="button"
                    onClick={() => changeQuery({ sort: id === sortedId && !isDescending ? `-${id}` : id })}
                  >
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
                isChosen={place === chosen}
              />
            ))}
          </tbody>
          <Gap rows={places.length - first - shown.length} />
        </table>
      </section>
      {trials[chosen] && (
        <TrialDetails
          key={chosen}
          trial={trials[chosen]}
          standing={standing}
          reveals={query.get('trial') !== firstChosen}
        />
      )}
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

interface RowProps {
  trial: Trial;
  place: number;
  rowIndex: number;
  columns: Column[];
  isChosen: boolean;
}

/** A click anywhere opens it. The button is for the keyboard, and its click reaches the row. */
function Row({ trial, place, rowIndex, columns, isChosen }: RowProps): VNode {
  return (
    <tr aria-rowindex={rowIndex} onClick={() => changeQuery({ trial: isChosen ? undefined : String(place + 1) })}>
      <td class="number">
        <button type="button" aria-expanded={isChosen}>
          {formatCount(place + 1)}
        </button>
      </td>
      {columns.map(({ id, isText, value, show }) => (
        <td key={id} class={isText ? undefined : 'number'}>
          {show ? show(trial) : value(trial)}
        </td>
      ))}
    </tr>
  );
}
