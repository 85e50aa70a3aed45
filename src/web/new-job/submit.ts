import { api, type Fault, faultsOf, isUnanswered } from '../api.js';
import { changeDrafts, idempotencyKeyFor, newAttempt } from './drafts.js';
import { locate, readJobText, type TextFault } from './job-text.js';
import { requestFor } from './request.js';
import type { Shaders } from './shaders.js';

export interface Refusal {
  heading: string;
  detail?: string;
  /** The text that the faults stand in. */
  text?: string;
  faults: TextFault[];
}

/** The new job's id, or what the user is to be told. */
export async function submitDraft(text: string, shaders: Shaders): Promise<string | Refusal> {
  const parsed = readJobText(text);
  const refusal = (heading: string, faults: TextFault[], detail?: string): Refusal => ({
    heading,
    text,
    faults,
    detail,
  });
  const placed = (faults: Fault[]): TextFault[] =>
    faults.map(({ pointer, message }) => ({
      ...locate(text, parsed, pointer),
      message: `${pointer} ${message}`.trim(),
    }));
  if (parsed.fault) return refusal('The job was not sent.', [parsed.fault]);
  try {
    const { json, faults } = requestFor(text, parsed.value, shaders);
    if (faults.length > 0) return refusal('The job was not sent.', placed(faults));
    const { id } = await api.submit(json, idempotencyKeyFor(json));
    changeDrafts({ attempt: newAttempt() });
    return id;
  } catch (error) {
    const [{ message }, faults] = [error as Error, placed(faultsOf(error))];
    if (!isUnanswered(error))
      return refusal('The job was not accepted.', faults, faults.length > 0 ? undefined : message);
    return refusal(
      'The job may or may not be stored.',
      [],
      `Submitting it again unchanged makes no second job. ${message}`,
    );
  }
}
