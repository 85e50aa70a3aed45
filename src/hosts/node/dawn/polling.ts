/** After this long, a millisecond's delay in noticing the end of a run is no longer worth a core. */
const MAX_SPIN_MS = 8;
const POLL_MS = 1;

const spin = globalThis.setImmediate;
let spinUntil = 0;
let sleeping: { timer: NodeJS.Timeout; poll: () => void } | undefined;

/**
 * While anything is pending, Dawn polls through the global setImmediate, which takes a whole core from the compilers
 * or from a software adapter. This makes it sleep between polls. Node's own modules do not use the global.
 */
export function pacePolling(): void {
  const paced = (poll: () => void): void => {
    if (performance.now() < spinUntil) return void spin(poll);
    const wake = (): void => {
      sleeping = undefined;
      poll();
    };
    sleeping = { timer: setTimeout(wake, POLL_MS), poll: wake };
  };
  Object.assign(globalThis, { setImmediate: paced });
}

/** Polls without sleeping while `work` runs, for work that others are waiting on or that the wall clock times. */
export async function pollEagerly<T>(work: () => Promise<T>, maxMs = MAX_SPIN_MS): Promise<T> {
  spinUntil = performance.now() + maxMs;
  if (sleeping) {
    clearTimeout(sleeping.timer);
    spin(sleeping.poll);
    sleeping = undefined;
  }
  try {
    return await work();
  } finally {
    spinUntil = 0;
  }
}
