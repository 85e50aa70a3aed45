import { pause } from '../util/promises.js';

/** The wall clock, as an argument, so that tests can script it. */
export interface Clock {
  nowMs(): number;
  sleep(ms: number): Promise<void>;
}

export function systemClock(signal: AbortSignal = new AbortController().signal): Clock {
  return { nowMs: () => performance.now(), sleep: (ms) => pause(ms, signal).then(() => signal.throwIfAborted()) };
}
