import { TrialFault } from '../../spec/faults.js';
import { RunnerDied } from '../device.js';

const MAX_CRASHES = 2;

/** Repeats work whose runner died under it. Work that keeps crashing its runner has lost the device. */
export async function despiteCrashes<T>(work: () => Promise<T>): Promise<T> {
  for (let crashes = 0; ; ) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof RunnerDied)) throw error;
      if (!error.wasKilled && ++crashes > MAX_CRASHES) throw new TrialFault('device-lost', { message: error.message });
    }
  }
}
