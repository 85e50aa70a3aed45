import { formatError, formatTolerance } from '../../data/error-text.js';
import type { Best, Job } from '../../spec/results/job.js';
import type { FailureGroup } from '../../spec/results/lookups.js';
import type { Trial, TrialError } from '../../spec/results/trial.js';
import { sum } from '../../util/collections.js';
import { formatConfig, formatTime } from '../format.js';
import { oneLine, printable, table } from '../terminal.js';

function spread({ timeMs = 0, uncertaintyMs }: Pick<Trial, 'timeMs' | 'uncertaintyMs'>): string {
  return uncertaintyMs === undefined ? '' : `± ${((100 * uncertaintyMs) / timeMs).toFixed(1)} %`;
}

function ranking(leaders: Trial[]): string[] {
  if (leaders.length === 0) return [];
  const rows = leaders.map((trial, index) => [
    `${index + 1}.`,
    trial.engine,
    formatConfig(trial.config),
    formatTime(trial.timeMs ?? 0),
    spread(trial),
  ]);
  return ['Fastest configs', ...table(rows), ''];
}

function placeOf({ file, line, column, sourceLine = '' }: TrialError): string[] {
  if (!line) return [];
  const place = file ? `${file}:${line}:${column}` : `line ${line}, column ${column}`;
  return [`    ${place}: ${oneLine(sourceLine.trim())}`];
}

/** The example's message has its own largest error. */
function errorRange({ maxErrors, passingTolerance }: FailureGroup): string[] {
  if (!maxErrors) return [];
  const [least, most] = [maxErrors.least, maxErrors.most].map((error) => formatError(Number(error)));
  const range =
    least === most ? `Each has a largest error of ${most}.` : `Their largest errors go from ${least} to ${most}.`;
  return [`    ${range}${passingTolerance ? ` All would pass with ${formatTolerance(passingTolerance)}.` : ''}`];
}

function failures(groups: FailureGroup[], total: number): string[] {
  if (total === 0) return [];
  const lines = groups.flatMap((group) => {
    const { count, example } = group;
    const { part, engine, config, status, error } = example;
    const title = [part, engine, formatConfig(config)].filter(Boolean).join(' ');
    return [
      `  ${oneLine(title)}: ${status}${count > 1 ? `, and ${count - 1} like it` : ''}`,
      ...(error ? [error.message.replace(/^/gm, '    '), ...placeOf(error)] : []),
      ...(count > 1 ? errorRange(group) : []),
    ];
  });
  const others = total - sum(groups.map(({ count }) => count));
  return [`Failures (${total})`, ...lines, ...(others > 0 ? [`  and ${others} more`] : []), ''];
}

function gain(best: Best | undefined): string[] {
  if (best?.speedup === 1) return ['The default is as fast as any other config, as far as the samples can tell.'];
  return best?.speedup ? [`That is ${best.speedup.toFixed(2)} times as fast as the default.`] : [];
}

function verdict({ best, error, status, parts = [], cases }: Job, isCheck: boolean): string[] {
  const heading = isCheck ? 'Default' : 'Winner';
  const gains = isCheck ? [] : gain(best);
  if (error) return [`The job failed: ${error.message}`];
  const line = (title: string, winner: Best | undefined): string[] =>
    winner
      ? [title, winner.engine, formatConfig(winner.config), formatTime(winner.timeMs)]
      : [title, 'no winner', '', ''];
  if (parts.length > 1) return [`${heading}s`, ...table(parts.map((part) => line(part.name, part.best)))];
  if (cases)
    return [
      `${heading}s`,
      ...table([...cases.map((each, index) => line(`case ${index}`, each.best)), line('all cases', best)]),
      ...gains,
    ];
  if (!best) return [`The job was ${status} before any trial was ok.`];
  const title = status === 'succeeded' ? heading : 'Best so far';
  return [
    `${title}: ${oneLine(best.engine)} ${formatConfig(best.config)}, ${formatTime(best.timeMs)} ${spread(best)}`,
    ...gains,
    ...(best.ties?.length ? [`${best.ties.length} other config(s) tie with it.`] : []),
  ];
}

/** A check has no rivals, so its report ranks nothing. */
export function formatReport(job: Job, leaders: Trial[], failed: FailureGroup[], isCheck = false): string {
  const seconds = ((job.phasesMs?.total ?? 0) / 1000).toFixed(1);
  const heading = `${job.name} on ${job.device?.name ?? 'no device'}: ${job.progress.done} trials in ${seconds} s`;
  const warnings = job.warnings.map(({ code, message }) => `Warning (${code}): ${message}`);
  const sections = [
    oneLine(heading),
    `Job ${job.id}${job.progress.reused > 0 ? `, with ${job.progress.reused} trials reused from earlier jobs` : ''}`,
    '',
    ...(isCheck || job.cases || (job.parts?.length ?? 0) > 1 ? [] : ranking(leaders)),
    ...failures(failed, job.progress.failed),
    ...warnings,
    ...verdict(job, isCheck),
  ];
  return printable(sections.join('\n'));
}
