import type { Config } from '../spec/schema.js';
import { oneLine } from './terminal.js';

export function formatConfig(config: Config): string {
  return Object.entries(config)
    .map(([name, value]) => oneLine(`${name}=${value}`))
    .join(' ');
}

export function formatTime(ms: number): string {
  return ms < 1 ? `${(ms * 1000).toPrecision(4)} µs` : `${Number(ms.toPrecision(4))} ms`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** For a command that the user may paste. A POSIX shell would still expand `$` inside double quotes. */
export function shellWord(text: string): string {
  if (process.platform === 'win32') return /^[\p{L}\p{N}_./\\:-]+$/u.test(text) ? text : `"${text}"`;
  return /^[\p{L}\p{N}_./:-]+$/u.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
