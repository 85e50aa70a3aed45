import type { Notice } from '../../spec/results/job.js';
import { shareOf } from '../buffers/part.js';
import { submit } from '../device.js';
import type { JobData } from '../job-data.js';
import type { BoundProgram } from '../pipelines/bound-program.js';
import { encodePass } from '../pipelines/launch.js';
import { type Checker, MARK, type Survey } from './checker.js';

/** Clearly under half, since a kernel such as a ReLU in place changes about half of its elements. */
const LEAST_WRITTEN_SHARE = 0.4;

/**
 * Warns of outputs whose check a wrong kernel could easily pass. `ignoresOldOutputs` says that the program does not
 * read what its outputs held, so that it may be run on marked ones.
 */
export async function findWeakChecks(
  device: GPUDevice,
  data: JobData,
  program: BoundProgram,
  ignoresOldOutputs: boolean,
): Promise<Notice[]> {
  await submit(device, (encoder) => {
    for (const buffer of data.buffers.values()) buffer.restore(encoder, false);
  });
  const { checkers } = program;
  const surveys = await Promise.all(checkers.map((checker) => checker.survey()));

  /** An element that did not change may have been written with the value that it had. */
  const countWritten = async (checker: Checker, name: string): Promise<number> => {
    await submit(device, (encoder) => program.restore(encoder));
    await submit(device, (encoder) => {
      data.buffers.get(name)?.overwrite(MARK);
      encodePass(encoder, program.launches);
    });
    const { all = 0, marked = 0 } = (await checker.survey()).counts ?? {};
    return all - marked;
  };

  const notices: Notice[] = [];
  for (const [index, survey] of surveys.entries()) {
    const { name, differing, counts } = survey;
    const notice = weaknessOf(survey);
    if (notice) notices.push(notice);
    if (notice || !counts) continue;
    // What lies outside the ranges and views that it can write was never meant to change.
    const share = shareOf(program.residentOf(name).contents, program.partsOf(name, 'write')) || 1;
    const writable = Math.round(share * counts.all);
    if (differing >= LEAST_WRITTEN_SHARE * writable) continue;
    const written = ignoresOldOutputs ? await countWritten(checkers[index] as Checker, name) : differing;
    if (written >= LEAST_WRITTEN_SHARE * writable) continue;
    const verb = ignoresOldOutputs ? 'written' : 'changed';
    const message = `Only ${written} of the ${writable}${share < 1 ? ' writable' : ''} elements of "${name}" are ${verb} by a run, so most of its check proves nothing. See that the grid and the sizes cover it.`;
    notices.push({ code: 'weak-check', message });
  }
  return notices;
}

function weaknessOf({ name, differing, counts }: Survey): Notice | undefined {
  const warn = (code: string, cause: string): Notice => ({ code, message: `The right contents of "${name}" ${cause}` });
  if (differing === 0)
    return warn('vacuous-check', 'equal what it holds before the run, so a kernel that does nothing passes.');
  if (counts && counts.tiny > counts.nonZero / 2)
    return warn(
      'weak-check',
      'are mostly within atol of zero, so almost any small value passes. Lower its atol, or verify.atol.',
    );
  if (counts?.overflowed)
    return warn('weak-check', `hold ${counts.overflowed} infinities, which any kernel that overflows there matches.`);
  return undefined;
}
