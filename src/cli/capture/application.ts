import type { Observations } from '../../capture/observations.js';
import type { Injection } from '../../optimize/injection.js';
import { quote } from '../../util/suggest.js';
import { say, sayOnce } from '../terminal.js';

const PAGE = /^(?:(?:https?|file):\/\/|(?:localhost|127\.0\.0\.1)(?::\d+)?(?:\/|$))|\.html?$/i;
const SIZE = /^(\d+(?:\.\d+)?)\s*(?:([kmgt])(i)?)?b?$/i;
/** The longest that a timer can wait. */
const MOST_SECONDS = 2_000_000;

/** The flags that `capture` and `optimize` share. */
export interface ApplicationFlags {
  top: string;
  maxData: string;
  seconds?: string;
  headless?: boolean;
  json?: boolean;
}

export interface RunOptions extends Partial<Injection> {
  /** If false, it is only timed. */
  snapshots?: boolean;
}

export interface Run {
  observations: Observations;
  /** 0 for a page, and for a program that was stopped. */
  exitCode: number;
}

/** A Node program or a page, as the command line names it. */
export class Application {
  readonly top: number;
  private readonly url: string | undefined;
  private readonly seconds: number | undefined;
  private readonly maxDataBytes: number;

  constructor(
    private readonly words: string[],
    private readonly flags: ApplicationFlags,
    /** For a page, where the flags give none. */
    pageSeconds?: string,
  ) {
    const [first = ''] = words;
    if (words.length === 1 && PAGE.test(first)) this.url = first.replace(/^(?=localhost|127\.0\.0\.1)/i, 'http://');
    else if (/\.[cm]?[jt]s$/i.test(first))
      throw new Error(`Give the command that runs ${first}, after "--": -- node ${words.join(' ')}`);
    if (!/^[1-9]\d*$/.test(flags.top)) throw new Error(`--top: ${quote(flags.top)} is not a whole number above 0.`);
    this.top = Number(flags.top);
    const seconds = flags.seconds ?? (this.url && pageSeconds);
    this.seconds = seconds === undefined ? undefined : secondsOf('--seconds', seconds);
    this.maxDataBytes = bytesOf(flags.maxData);
  }

  /** Runs it under the recorder, until it ends, its time is up, or `signal` aborts. */
  async run(
    dataFolder: string,
    signal: AbortSignal,
    { snapshots = true, preloads, scripts }: RunOptions = {},
  ): Promise<Run> {
    const { url, seconds, maxDataBytes, words: command, flags } = this;
    const common = { dataFolder, maxDataBytes, snapshots };
    if (url !== undefined) {
      const { capturePage } = await import('../../capture/page/index.js');
      if (seconds === undefined) say('Recording. Close the page, or press Ctrl-C, to finish.');
      const { observations } = await capturePage({
        ...common,
        url,
        seconds,
        scripts,
        headless: flags.headless,
        signal,
      });
      return { observations, exitCode: 0 };
    }
    const { captureProgram } = await import('../../capture/program/index.js');
    const timeUp = seconds === undefined ? undefined : AbortSignal.timeout(Math.ceil(seconds * 1000));
    const ending = timeUp ? AbortSignal.any([signal, timeUp]) : signal;
    const run = await captureProgram({
      ...common,
      command,
      preloads,
      say: sayOnce,
      outputToStderr: flags.json,
      signal: ending,
    });
    return timeUp?.aborted ? { ...run, exitCode: 0 } : run;
  }
}

export function secondsOf(flag: string, text: string): number {
  const seconds = Number(text.replace(/\s*s$/i, ''));
  if (seconds > 0 && seconds <= MOST_SECONDS) return seconds;
  throw new Error(`${flag}: ${quote(text)} is not a number of seconds from above 0 to ${MOST_SECONDS}.`);
}

function bytesOf(text: string): number {
  const [, number, prefix, isBinary] = SIZE.exec(text.trim()) ?? [];
  if (number === undefined) throw new Error(`--max-data: ${quote(text)} is not a size, such as 500MB or 2GiB.`);
  const power = prefix ? 'kmgt'.indexOf(prefix.toLowerCase()) + 1 : 0;
  return Math.floor(Number(number) * (isBinary ? 1024 : 1000) ** power);
}
