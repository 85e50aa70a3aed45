import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { parameterNames } from '../analysis/axis.js';
import { type HeatCell, type HeatGrid, heatGrid } from '../analysis/heat-grid.js';
import { type Importance, importanceOf } from '../analysis/importance.js';
import { shortNames } from '../analysis/names.js';
import { leadersOf } from '../analysis/ranking.js';
import type { Trial } from '../api.js';
import { Note, Panel, Select } from '../components/basics.js';
import { formatShare, formatTime, plural } from '../format.js';
import { changeQuery } from '../state/route.js';

const SHADES = 7;
const LONGEST_LABEL = 24;
/** The shades span at least this, so that times which barely differ look alike. */
const LEAST_RATIO = 1.5;
/** The longest bar is full only from this share on, so that what barely matters looks small. */
const LEAST_FULL_BAR = 0.2;

/** The heat map and the importances, of one engine: the same name may mean something else in another. */
export function Parameters({ trials, query }: { trials: Trial[]; query: URLSearchParams }): VNode {
  const [engines, leading] = useMemo(
    () => [[...new Set(trials.map(({ engine }) => engine))], leadersOf(trials, 1)[0]?.engine] as const,
    [trials],
  );
  const engine = engines.find((name) => name === query.get('engine')) ?? leading ?? engines[0] ?? '';
  const own = useMemo(() => trials.filter((trial) => trial.engine === engine), [trials, engine]);
  const importance = useMemo(() => importanceOf(own), [own]);
  const names = useMemo(() => parameterNames(own.slice(0, 1)), [own]);
  const ranked = [...(importance?.parameters.map(({ name }) => name) ?? []), ...names];
  const across = names.find((name) => name === query.get('x')) ?? ranked[0];
  const down = [query.get('y'), ...ranked].find(
    (name): name is string => name !== across && names.includes(name as string),
  );
  const grid = useMemo(() => (across === undefined ? undefined : heatGrid(own, across, down)), [own, across, down]);
  const tools = (
    <>
      {engines.length > 1 && (
        <Select
          label="Engine"
          value={engine}
          options={engines}
          onChange={(name) => changeQuery({ engine: name, x: undefined, y: undefined })}
        />
      )}
      {across && down && (
        <>
          <Select
            label="Across"
            value={across}
            options={names}
            onChange={(x) => changeQuery({ x, y: x === down ? across : down })}
          />
          <Select
            label="Down"
            value={down}
            options={names}
            onChange={(y) => changeQuery({ x: y === across ? down : across, y })}
          />
        </>
      )}
    </>
  );
  return (
    <div class="columns">
      <Panel title="Heat map" tools={tools}>
        {grid && across ? <HeatMap grid={grid} across={across} down={down} /> : <Note>No trial has a parameter.</Note>}
      </Panel>
      <Panel title="Importance" tools={engines.length > 1 && engine}>
        {importance ? <Shares importance={importance} /> : <Note>Too few different ok trials to tell.</Note>}
      </Panel>
    </div>
  );
}

function HeatMap({ grid, across, down }: { grid: HeatGrid; across: string; down?: string }): VNode {
  const { columns, rows, fastestMs, slowestMs } = grid;
  const short = shortNames([across, down ?? '', ...columns, ...rows.map(({ label }) => label)], LONGEST_LABEL);
  const cellOf = ({ tried, bestMs }: HeatCell, column: number): VNode => {
    if (bestMs === undefined)
      return (
        <td key={column} class={tried ? 'failed' : 'untried'}>
          {tried ? 'failed' : ''}
        </td>
      );
    const slowness = Math.log(bestMs / fastestMs) / Math.log(Math.max(LEAST_RATIO, slowestMs / fastestMs)) || 0;
    return (
      <td
        key={column}
        data-shade={Math.round(slowness * (SHADES - 1))}
        class={bestMs === fastestMs ? 'fastest' : undefined}
        title={`The best of ${plural(tried, 'trial')}`}
      >
        {formatTime(bestMs)}
      </td>
    );
  };
  return (
    <>
      <div class="scrolls">
        <table class="heat">
          <thead>
            <tr>
              <th scope="col">
                <div>{short.get(across)} →</div>
                {down && <div>{short.get(down)} ↓</div>}
              </th>
              {columns.map((label) => (
                <th key={label} scope="col" title={label}>
                  {short.get(label)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ label, cells }) => (
              <tr key={label}>
                <th scope="row" title={label}>
                  {short.get(label)}
                </th>
                {cells.map(cellOf)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Note>
        The best time over all other parameters. A stronger colour is faster, and an empty cell was not tried.
      </Note>
    </>
  );
}

function Shares({ importance: { parameters, explained, trialCount } }: { importance: Importance }): VNode {
  const fullBar = Math.max(LEAST_FULL_BAR, ...parameters.map(({ share }) => share));
  return (
    <>
      <table class="shares">
        <tbody>
          {parameters.map(({ name, share }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td class="bar">
                <div style={{ width: `${(share / fullBar) * 100}%` }} />
              </td>
              <td class="number">{formatShare(share)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Note>
        The share of the variance in log time that only this parameter explains, over {plural(trialCount, 'ok trial')}.
        Together, with what cannot be put down to one, they explain {formatShare(explained)}; the rest is interaction
        and noise.
      </Note>
    </>
  );
}
