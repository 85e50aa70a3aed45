import { readdirSync } from 'node:fs';
import { constants, setPriority } from 'node:os';

function threadIds(): number[] {
  return process.platform === 'linux' ? readdirSync('/proc/self/task').map(Number) : [];
}

/**
 * Lowers the priority of the threads that `compile` starts. Compiles fill every core, and the thread that holds the
 * device must not queue behind them. Only Linux gives each thread a priority of its own.
 */
export async function demoteThreadsStartedBy<T>(compile: () => Promise<T>): Promise<T> {
  const before = new Set(threadIds());
  const result = await compile();
  for (const id of threadIds().filter((id) => !before.has(id))) {
    try {
      setPriority(id, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // The thread has ended, or already runs lower.
    }
  }
  return result;
}
