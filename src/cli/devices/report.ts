import type { Job } from '../../spec/results/job.js';
import { type Chosen, type MatrixCell, NEGATIVE_COST } from '../../util/config-matrix.js';
import { formatConfig, formatTime } from '../format.js';
import { oneLine, printable, table } from '../terminal.js';
import { type DeviceComparison, deviceNameOf } from './compare-devices.js';

function named({ engine, config }: Chosen): string {
  return `${engine} ${formatConfig(config)}`.trim();
}

function formatCost(cell: MatrixCell | null | undefined): string[] {
  if (cell?.cost === undefined || cell.timeMs === undefined) return [cell?.status ?? '', ''];
  return [formatTime(cell.timeMs), `${cell.cost < 0 ? '' : '+'}${(100 * cell.cost).toFixed(1)} %`];
}

function formatComparison({ part, case: index, problem, devices, winners, common }: DeviceComparison): string[] {
  const title = [part, index === undefined ? '' : `case ${index}: ${formatConfig(problem)}`].filter(Boolean).join(', ');
  const rows = devices.map((device, column) => {
    const winner = winners[column];
    const own = winner ? [named(winner), formatTime(winner.timeMs)] : ['no winner', ''];
    return [device, ...own, ...formatCost(common?.cells[column])];
  });
  return [
    '',
    ...(title ? [oneLine(title)] : []),
    ...table([['device', 'winner', 'time', 'single config', 'cost'], ...rows]),
    common
      ? `Best single config: ${oneLine(named(common))}${common.audited ? '' : ' (not audited)'}`
      : 'No config that was tried is ok on every device.',
    ...(common?.cells.some((cell) => (cell?.cost ?? 0) < 0) ? [NEGATIVE_COST] : []),
  ];
}

function formatJob(job: Job): string[] {
  const { id, name, status, error, progress, warnings } = job;
  const outcome = status === 'succeeded' ? `${progress.done} trials, ${progress.failed} failed` : status;
  return [
    oneLine(`${name} on ${deviceNameOf(job)}: ${outcome} (job ${id})`),
    ...warnings.map(({ code, message }) => `  Warning (${code}): ${message}`),
    ...(error ? [`  ${error.message}`] : []),
  ];
}

export function formatAcross(jobs: Job[], comparisons: DeviceComparison[]): string {
  return printable([...jobs.flatMap(formatJob), ...comparisons.flatMap(formatComparison)].join('\n'));
}
