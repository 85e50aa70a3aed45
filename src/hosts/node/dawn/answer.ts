import { messageOf } from '../../../util/errors.js';

export type Answer<T> = { result: T } | { error: string };

/** Prints the outcome as the last line of output, and ends the process, which Dawn would keep alive. */
export async function answerParent<T>(work: () => Promise<T>): Promise<void> {
  const answer: Answer<T> = await work().then(
    (result) => ({ result }),
    (error) => ({ error: messageOf(error) }),
  );
  // A driver may have printed something, without ending its line.
  process.stdout.write(`\n${JSON.stringify(answer)}`, () => process.exit(0));
}
