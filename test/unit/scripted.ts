import { SlotTimer, TimerPool } from '../../src/timing/slot-timer.js';

/** A clock that moves only when told to. */
export function scriptedClock() {
  const clock = {
    ms: 0,
    sleeps: [],
    nowMs: () => clock.ms,
    async sleep(ms) {
      clock.sleeps.push(ms);
      clock.ms += ms;
    },
  };
  return clock;
}

/** Gives the times in turn, over and over, and throws those that are errors. */
export function cycle(times) {
  let index = 0;
  return () => {
    const time = times[index++ % times.length];
    if (time instanceof Error) throw time;
    return time;
  };
}

/** A config whose runs take `nextRunMs()` each. `batches` lists every wait as [timer, slots, runs per slot]. */
export function scriptedSubject(nextRunMs, options = {}) {
  const { clock = scriptedClock(), minSpanMs = 0, coolDownPercent = 0, maxSlots = Infinity } = options;
  const [pool, batches] = [new TimerPool(), []];
  const queueSlots = (name) => async (wanted, runs) => {
    const slots = Math.min(wanted, maxSlots);
    batches.push([name, slots, runs]);
    return Array.from({ length: slots }, () => {
      const spanMs = nextRunMs() * runs;
      clock.ms += spanMs;
      return spanMs;
    });
  };
  const timer = (name) => new SlotTimer(name, queueSlots(name), { pool, coolDownPercent, clock });
  return { timer, minSpanMs, clock, pool, batches };
}
