import { constants } from 'node:os';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** A shell reports a process that a signal ended as this plus the signal's number. */
const SIGNAL_EXIT_BASE = 128;

/** From now on, a first Ctrl-C or SIGTERM aborts the signal given, and a second ends the process at once. */
export function catchInterruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of STOP_SIGNALS) {
    process.on(name, () => {
      if (controller.signal.aborted) process.exit(SIGNAL_EXIT_BASE + constants.signals[name]);
      controller.abort();
    });
  }
  return controller.signal;
}
