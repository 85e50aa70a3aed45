import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { ConfigPlan } from '../plan/kernel/kernel-plan.js';
import type { OutputFiles } from '../runtime/protocol.js';
import { TrialFault } from '../spec/faults.js';
import { Allowance } from './allowance.js';
import type { Bench } from './bench.js';
import type { LoadedProgram } from './loaded-program.js';
import { RunnerDied } from './runner.js';

const MAX_CRASHES = 2;

export function filesIn(folder: string, buffers: readonly string[]): OutputFiles {
  return Object.fromEntries(buffers.map((name) => [name, join(folder, randomUUID())]));
}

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

/** Compiles a program and has the device for it, outside any trial. */
export function runOnce(
  bench: Bench,
  plan: ConfigPlan,
  timeoutSeconds: number,
  work: (program: LoadedProgram) => Promise<void>,
): Promise<void> {
  return despiteCrashes(async () => {
    const program = await bench.compile(plan, new Allowance(timeoutSeconds));
    try {
      await bench.hold(program.station, 'untimed', () => work(program));
    } finally {
      program.release();
    }
  });
}
