import { destination, type Logger, pino } from 'pino';
import type { Settings } from './settings.js';

/** JSON lines on standard error, which leaves standard output to a command's result. */
export function createLog({ WGTUNE_LOG_LEVEL: level }: Settings): Logger {
  return pino({ level }, destination({ fd: 2, sync: true }));
}
