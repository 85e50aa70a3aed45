import type { Best, Config, Job } from './api.js';

const COUNT = new Intl.NumberFormat('en');
const THREE_DIGITS = new Intl.NumberFormat('en', { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const MOMENT = new Intl.DateTimeFormat('en', {
  month: 'short',
  day: 'numeric',
  hour: '2-digit',
  minute: '2-digit',
  hourCycle: 'h23',
});

export const formatCount = (count: number): string =>
  count < 1e12 ? COUNT.format(Math.round(count)) : count.toExponential(1);
const formatNumber = (value: number): string => THREE_DIGITS.format(value);
export const formatRatio = (ratio: number): string => `${ratio < 100 ? ratio.toFixed(2) : formatCount(ratio)}×`;
export const formatShare = (share: number): string => `${Math.round(share * 100)} %`;
export const formatCost = (cost: number | undefined): string =>
  cost === undefined
    ? '–'
    : `${cost < 0 ? '−' : '+'}${Math.abs(cost) < 1 ? Math.abs(cost * 100).toFixed(1) : formatCount(cost * 100)} %`;
export const formatMoment = (timestamp: string): string => MOMENT.format(new Date(timestamp));
export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

export function formatTime(ms: number | undefined): string {
  if (ms === undefined) return '–';
  if (ms >= 999.5) return `${formatNumber(ms / 1000)} s`;
  return ms >= 0.9995 ? `${formatNumber(ms)} ms` : `${formatNumber(ms * 1000)} µs`;
}

export function formatEstimate({ timeMs, uncertaintyMs }: Pick<Best, 'timeMs' | 'uncertaintyMs'>): string {
  return `${formatTime(timeMs)}${uncertaintyMs === undefined ? '' : ` ± ${formatTime(uncertaintyMs)}`}`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 59.5) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  const [whole, minutes] = [Math.round(seconds), Math.round(seconds / 60)];
  return minutes < 60
    ? `${Math.floor(whole / 60)} min ${whole % 60} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatRunTime({ startedAt, finishedAt }: Job): string {
  if (!startedAt) return '–';
  return formatDuration(Math.max(0, (finishedAt ? Date.parse(finishedAt) : Date.now()) - Date.parse(startedAt)) / 1000);
}

export function formatThroughput(best: Best | undefined): string | undefined {
  if (best?.tflops !== undefined)
    return best.tflops < 1 ? `${formatNumber(best.tflops * 1000)} GFLOP/s` : `${formatNumber(best.tflops)} TFLOP/s`;
  return best?.gbPerSecond === undefined ? undefined : `${formatNumber(best.gbPerSecond)} GB/s`;
}

export function formatConfig(config: Config): string {
  return Object.entries(config)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');
}

/** The values that some of the others lack. */
export function differences(config: Config, others: Config[]): Config {
  return Object.fromEntries(
    Object.entries(config).filter(([name, value]) => others.some((other) => other[name] !== value)),
  );
}

/** The cases that a job's common config has been timed in. A job that was stopped early has not reached them all. */
export function formatServedCases(cases: NonNullable<Job['cases']>): string {
  const served = cases.filter(({ common }) => common).length;
  return served === cases.length ? 'all cases' : `${served} of ${plural(cases.length, 'case')}`;
}

/** The values that all of them have. */
export function sharedValues([first = {}, ...others]: Config[]): Config {
  return Object.fromEntries(
    Object.entries(first).filter(([name, value]) => others.every((other) => other[name] === value)),
  );
}
