import type { InstrumentedProgram, Program, Twins } from '../../plan/program.js';
import type { OutputBlobs } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import { type AuditFindings, runnableOf } from '../device.js';
import { despiteCrashes } from '../trials/despite-crashes.js';
import type { LoadedProgram } from '../trials/loaded-program.js';
import type { ProgramLoader } from '../trials/program-loader.js';
import { TrialTimeout } from '../trials/trial-timeout.js';
import { probeInstrumented } from './audit-run.js';

/** Takes each original's `outputs` for the right ones, and checks its rewritten twin against them. */
export async function compareTwins(
  loader: ProgramLoader,
  allTwins: readonly Twins[],
  outputs: string[],
): Promise<Pick<AuditFindings, 'unlikeOriginal' | 'notCompared'>> {
  const run = <T>(
    program: Program,
    expected: OutputBlobs | undefined,
    work: (loaded: LoadedProgram) => Promise<T>,
  ): Promise<T> =>
    despiteCrashes(async () => {
      const loaded = await loader.compile(
        runnableOf({ program }),
        new TrialTimeout(loader.rules.timing.timeoutSeconds),
      );
      return loader
        .takeTurn(loaded.caseRunner, { purpose: 'untimed', expected }, () => work(loaded))
        .finally(() => loaded.release());
    });
  // Other data can break what a kernel relies on, such as that a list is sorted. Its results then bind no rewrite.
  const hazardIn = async (instrumented: InstrumentedProgram, expected: OutputBlobs): Promise<string | undefined> => {
    try {
      const { race, outOfBounds } = await run(instrumented.program, expected, (loaded) =>
        probeInstrumented((request) => loaded.probe({ ...request, nansMatch: true }), instrumented),
      );
      return race ? 'has a race' : outOfBounds && 'goes out of bounds';
    } catch (error) {
      if (error instanceof TrialFault) return undefined;
      throw error;
    }
  };
  let notCompared: string | undefined;
  for (const { conditions, original, rewritten, instrumented } of outputs.length > 0 ? allTwins : []) {
    try {
      const { outputs: expected } = await run(original, undefined, (loaded) => loaded.capture(outputs));
      const { mismatch } = await run(rewritten, expected, (loaded) => loaded.probe({ nansMatch: true }));
      if (!mismatch) continue;
      const again = await run(original, expected, (loaded) => loaded.probe({ nansMatch: true }));
      const flaw = again.mismatch
        ? `fails a check against its own outputs: ${again.mismatch.message}`
        : instrumented && (await hazardIn(instrumented, expected));
      if (!flaw) return { unlikeOriginal: { conditions, mismatch } };
      notCompared = `with ${conditions}, the original ${flaw}`;
    } catch (error) {
      if (!(error instanceof TrialFault)) throw error;
      notCompared = `a run with ${conditions} ended in ${error.status}: ${error.message}`;
      // The next would hang on the same data.
      if (error.status === 'timeout') break;
    }
  }
  return { notCompared };
}
