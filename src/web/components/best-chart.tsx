import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import { type Improvement, improvementsOf } from '../analysis/ranking.js';
import { samplePlaces } from '../analysis/sample.js';
import { isOk } from '../analysis/trial-log.js';
import type { Trial } from '../api.js';
import { formatCount, formatTime, plural } from '../format.js';
import { useCell } from '../state/cell.js';
import { theme } from '../state/theme.js';
import { Note, Table, Values } from './basics.js';

const HEIGHT = 230;
const MAX_DOTS = 1500;
const LISTED_IMPROVEMENTS = 30;
const TIME_AXIS = { ticks: 5, margin: 1.08, leastRatio: 1.5 };
const WHOLE_STEPS = Array.from({ length: 8 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

export interface Run {
  label: string;
  trials: Trial[];
}

interface Curve extends Run {
  improvements: Improvement[];
}

/** Each run's best time so far as a line, over its trials as dots. `absence` stands in where none is ok. */
export function BestChart({ runs, absence }: { runs: Run[]; absence: string }): VNode {
  const curves = useMemo(() => runs.map((run) => ({ ...run, improvements: improvementsOf(run.trials) })), [runs]);
  if (curves.every(({ improvements }) => improvements.length === 0)) return <Note>{absence}</Note>;
  return (
    <>
      <Plot curves={curves} />
      <details>
        <summary>As a table</summary>
        {curves.map(({ label, improvements }) => (
          <Table key={label} headings={['#Trial', `#${label}`, 'Engine', 'Config']}>
            {improvements.slice(-LISTED_IMPROVEMENTS).map(({ number, trial }) => (
              <tr key={number}>
                <td class="number">{formatCount(number)}</td>
                <td class="number">{formatTime(trial.timeMs)}</td>
                <td>{trial.engine}</td>
                <td>
                  <Values config={trial.config} />
                </td>
              </tr>
            ))}
          </Table>
        ))}
      </details>
    </>
  );
}

function Plot({ curves }: { curves: Curve[] }): VNode {
  const holder = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot | null>(null);
  const data = useMemo(() => plotData(curves), [curves]);
  const colours = useCell(theme);
  useEffect(() => {
    const element = holder.current as HTMLDivElement;
    const chart = new uPlot(plotOptions(curves, element.clientWidth), data, element);
    plot.current = chart;
    const resizes = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizes.observe(element);
    return () => {
      resizes.disconnect();
      chart.destroy();
    };
  }, [colours]);
  useEffect(() => plot.current?.setData(data), [data]);
  return <div class="plot" ref={holder} role="img" aria-label={curves.map(describe).join(' ')} />;
}

function describe({ label, trials, improvements }: Curve): string {
  const last = improvements.at(-1);
  if (!last) return `${label}: no trial is ok.`;
  return `${label}: ${formatTime(last.trial.timeMs)}, reached at trial ${last.number} of ${plural(trials.length, 'trial')}.`;
}

/** Keeps every improvement, and as many other trials as can be told apart. */
function plotData(curves: Curve[]): uPlot.AlignedData {
  const longest = Math.max(...curves.map(({ trials }) => trials.length));
  const marked = curves.flatMap(({ trials, improvements }) => [
    trials.length,
    ...improvements.map(({ number }) => number),
  ]);
  const spread = samplePlaces(longest, MAX_DOTS).map((place) => place + 1);
  const numbers = [...new Set([...marked, ...spread])]
    .filter((number) => number > 0)
    .sort((left, right) => left - right);
  const series = curves.flatMap(({ trials }) => {
    const times = numbers.map((number) => {
      const trial = trials[number - 1];
      return trial && isOk(trial) && trial.timeMs > 0 ? trial.timeMs : null;
    });
    let best: number | null = null;
    const bests = times.map((time, index) => {
      if (time !== null) best = Math.min(best ?? time, time);
      return (numbers[index] as number) <= trials.length ? best : null;
    });
    return [times, bests];
  });
  return [numbers, ...series];
}

function plotOptions(curves: Curve[], width: number): uPlot.Options {
  const { ticks, margin, leastRatio } = TIME_AXIS;
  const style = getComputedStyle(document.body);
  const colour = (name: string): string => style.getPropertyValue(name).trim();
  const axis: uPlot.Axis = {
    stroke: colour('--muted'),
    font: `11px ${style.fontFamily}`,
    grid: { stroke: colour('--line'), width: 1 },
    ticks: { show: false },
  };
  const value = (_: uPlot, ms: number | null): string => formatTime(ms ?? undefined);
  const series = curves.flatMap(({ label }, index): uPlot.Series[] => {
    const [stroke, faint] = [colour(`--series-${index}`), colour(`--series-${index}-faint`)];
    const dots = { show: true, size: 5, width: 0, fill: faint };
    return [
      {
        label: curves.length > 1 ? `${label} trial` : 'Its time',
        value,
        stroke: faint,
        paths: () => null,
        points: dots,
      },
      { label, value, stroke, width: 2, paths: uPlot.paths.stepped?.({ align: 1 }), points: { show: false } },
    ];
  });
  return {
    width,
    height: HEIGHT,
    padding: [10, 28, 0, 0],
    cursor: { y: false, drag: { x: false } },
    scales: {
      x: { time: false, range: (_, _first, last) => [0, last * 1.01] },
      y: { distr: 3, range: (_, least, most) => [least / margin, Math.max(most, least * leastRatio) * margin] },
    },
    axes: [
      { ...axis, size: 26, incrs: WHOLE_STEPS, space: 70 },
      {
        ...axis,
        size: 62,
        // Ticks at powers of ten would leave a narrow range with none.
        splits: (_, _axis, bottom, top) =>
          Array.from(
            { length: ticks },
            (_, tick) => bottom * margin * (top / bottom / margin ** 2) ** (tick / (ticks - 1)),
          ),
        filter: (_, splits) => splits,
        values: (_, splits) => splits.map(formatTime),
      },
    ],
    series: [{ label: 'Trial', value: (_, number) => (number === null ? '–' : formatCount(number)) }, ...series],
  };
}
