import { setTimeout } from 'node:timers/promises';

/** The wall clock, as an argument, so that tests can script it. */
export interface Clock {
  nowMs(): number;
  sleep(ms: number): Promise<void>;
}

export function systemClock(signal?: AbortSignal): Clock {
  return { nowMs: () => performance.now(), sleep: (ms) => setTimeout(ms, undefined, { signal }) };
}
