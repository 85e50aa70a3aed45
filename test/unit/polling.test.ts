import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Polling } from '../../src/hosts/node/dawn/polling.js';
import type { Wait } from '../../src/runtime/host.js';

const SLEEPS_MS = { linux: 1, windows: 15.6 };
const SPIN_MS = 0.01;
const LOAD_MS = 3;

let now: number;
/** The one thing that the event loop has to do. */
let next: { afterMs: number; run: () => void } | undefined;
let spins: number;

beforeEach(() => {
  [now, next, spins] = [0, undefined, 0];
});
afterEach(() => {
  vi.unstubAllGlobals();
});

/** Gives a function that waits, as Dawn does, for work of so many milliseconds, and says how long that took. */
function scriptedDevice(sleepMs: number): (workMs: number, wait?: Wait) => Promise<number> {
  vi.stubGlobal('performance', { now: () => now });
  vi.stubGlobal('setTimeout', (run: () => void) => {
    next = { afterMs: sleepMs, run };
  });
  vi.stubGlobal('clearTimeout', () => {
    next = undefined;
  });
  vi.stubGlobal('setImmediate', (run: () => void) => {
    spins++;
    next = { afterMs: SPIN_MS, run };
  });
  const polling = new Polling(sleepMs);
  return async (workMs, wait) => {
    const start = now;
    const poll = (): void => void (now < start + workMs && polling.schedule(poll));
    const runLoop = async (): Promise<void> => {
      while (next) {
        const { afterMs, run } = next;
        [now, next] = [now + afterMs, undefined];
        run();
      }
    };
    // Dawn is asleep already, as it is while a compile is under way.
    poll();
    await (wait ? polling.during(wait, runLoop) : runLoop());
    return now - start;
  };
}

test.each(Object.entries(SLEEPS_MS))('on %s, loads keep the device busy', async (_, sleepMs) => {
  expect(LOAD_MS / (await scriptedDevice(sleepMs)(LOAD_MS, 'load'))).toBeGreaterThan(0.7);
});

test.each(Object.entries(SLEEPS_MS))(
  'on %s, a batch of any length is noticed within an eighth of it',
  async (_, sleepMs) => {
    const run = scriptedDevice(sleepMs);
    for (const ms of [0.2, 3, 8.1, 20, 100, 126, 1000])
      expect(await run(ms, 'batch')).toBeLessThan(ms * 1.125 + SPIN_MS);
  },
);

test('a load takes no core where sleeps are short', async () => {
  await scriptedDevice(SLEEPS_MS.linux)(LOAD_MS, 'load');
  expect(spins).toBe(0);
});

test('a kernel that hangs takes a core only briefly, and a compile after it none', async () => {
  const run = scriptedDevice(SLEEPS_MS.windows);
  await run(10_000, 'batch');
  expect(spins * SPIN_MS).toBeLessThan(130);
  await run(1, 'transfer');
  spins = 0;
  expect(await run(70)).toBeCloseTo(5 * SLEEPS_MS.windows);
  expect(spins).toBe(0);
});

test('the wall clock does not count a long sleep as the time of a kernel', async () => {
  expect(await scriptedDevice(SLEEPS_MS.windows)(500, 'wall-clock')).toBeCloseTo(500, 1);
});

test('a wait stays urgent after one that began before it has ended', async () => {
  scriptedDevice(SLEEPS_MS.linux);
  const polling = new Polling(SLEEPS_MS.linux);
  const first = polling.during('batch', async () => {});
  await polling.during('batch', async () => {
    await first;
    polling.schedule(() => {});
  });
  expect(spins).toBe(1);
  polling.schedule(() => {});
  expect(spins).toBe(1);
});
