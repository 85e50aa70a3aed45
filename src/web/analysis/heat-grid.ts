import type { Trial } from '../api.js';
import { axisOf } from './axis.js';
import { isOk } from './trial-log.js';

const MAX_LEVELS = 16;

export interface HeatCell {
  tried: number;
  /** The fastest over all other parameters. Unset where none was ok. */
  bestMs?: number;
}

export interface HeatGrid {
  columns: string[];
  rows: { label: string; cells: HeatCell[] }[];
  fastestMs: number;
  slowestMs: number;
}

/** Without `down` the grid has one row, for an engine with one parameter. */
export function heatGrid(trials: Trial[], across: string, down?: string): HeatGrid {
  const x = axisOf(trials, across, MAX_LEVELS);
  const y = down === undefined ? { labels: [''], levelOf: () => 0 } : axisOf(trials, down, MAX_LEVELS);
  const rows = y.labels.map((label) => ({ label, cells: x.labels.map((): HeatCell => ({ tried: 0 })) }));
  for (const trial of trials) {
    const cell = rows[y.levelOf(trial)]?.cells[x.levelOf(trial)] as HeatCell;
    cell.tried++;
    if (isOk(trial)) cell.bestMs = Math.min(cell.bestMs ?? Infinity, trial.timeMs);
  }
  const times = rows.flatMap(({ cells }) => cells.flatMap(({ bestMs }) => bestMs ?? []));
  return { columns: x.labels, rows, fastestMs: Math.min(...times), slowestMs: Math.max(...times) };
}
