import type { Program, Twins } from '../../plan/program.js';
import type { OutputBlobs } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import { type AuditFindings, runnableOf } from '../device.js';
import { despiteCrashes } from '../trials/despite-crashes.js';
import type { LoadedProgram } from '../trials/loaded-program.js';
import type { ProgramLoader } from '../trials/program-loader.js';
import { TrialTimeout } from '../trials/trial-timeout.js';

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
  let notCompared: string | undefined;
  for (const { conditions, original, rewritten } of outputs.length > 0 ? allTwins : []) {
    try {
      const { outputs: expected } = await run(original, undefined, (loaded) => loaded.capture(outputs));
      const { mismatch } = await run(rewritten, expected, (loaded) => loaded.probe({ nansMatch: true }));
      if (!mismatch) continue;
      const again = await run(original, expected, (loaded) => loaded.probe({ nansMatch: true }));
      if (!again.mismatch) return { unlikeOriginal: { conditions, mismatch } };
      notCompared = `with ${conditions}, the original fails a check against its own outputs: ${again.mismatch.message}`;
    } catch (error) {
      if (!(error instanceof TrialFault)) throw error;
      notCompared = `a run with ${conditions} ended in ${error.status}: ${error.message}`;
    }
  }
  return { notCompared };
}
