// What the user is writing. It outlives the page, so that a reload, another example or a prompt for the key loses nothing.
import { own } from '../../util/collections.js';
import { EXAMPLES } from '../examples.js';
import { Cell } from '../state/cell.js';
import type { Shaders } from './shaders.js';

const STORAGE_KEY = 'wgtune-drafts';
const LIST_OF_NUMBERS = /\[\n[\d\s.,-]+\]/g;

export interface Drafts {
  chosen: string;
  /** By the name of the example or the file that each began as. */
  texts: Record<string, string>;
  shaders: Shaders;
  /** Part of the Idempotency-Key. It changes only once a job is known to be stored. */
  attempt: string;
}

export const newAttempt = (): string => crypto.getRandomValues(new Uint32Array(3)).join('-');

function stored(): Drafts {
  const fresh = { chosen: Object.keys(EXAMPLES)[0] as string, texts: {}, shaders: {}, attempt: newAttempt() };
  try {
    return { ...fresh, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') };
  } catch {
    return fresh;
  }
}

export const drafts = new Cell(stored());
/** False where the browser had no room for the last change. */
export const areDraftsKept = new Cell(true);

// Without this, the next change here would undo another tab's. Each tab stays with its own choice.
addEventListener('storage', ({ key }) => {
  const { chosen, attempt } = drafts.value;
  if (key === STORAGE_KEY) drafts.set({ ...stored(), chosen, attempt });
});

export function changeDrafts(changes: Partial<Drafts>): void {
  drafts.set({ ...drafts.value, ...changes });
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify(drafts.value));
    areDraftsKept.set(true);
  } catch {
    areDraftsKept.set(false);
  }
}

export function textOf({ chosen, texts }: Drafts): string {
  const example = JSON.stringify(own(EXAMPLES, chosen) ?? {}, null, 2);
  return own(texts, chosen) ?? example.replace(LIST_OF_NUMBERS, (list) => `[${JSON.parse(list).join(', ')}]`);
}

export function writeDraft(text: string): void {
  const { chosen, texts } = drafts.value;
  changeDrafts({ texts: { ...texts, [chosen]: text } });
}

/** Under a name of its own, where a different draft has this one. */
export function addDraft(name: string, text: string): void {
  const { texts } = drafts.value;
  let chosen = name;
  for (let copy = 2; (own(texts, chosen) ?? text) !== text; copy++) chosen = `${name} (${copy})`;
  changeDrafts({ chosen, texts: { ...texts, [chosen]: text } });
}

export function discardDraft(): void {
  const { chosen, texts } = drafts.value;
  const { [chosen]: _discarded, ...others } = texts;
  changeDrafts({ texts: others, chosen: own(EXAMPLES, chosen) ? chosen : Object.keys(EXAMPLES)[0] });
}

/** The same for the same body, until a post of it is answered. So a retry after a lost reply finds the first job. */
export function idempotencyKeyFor(json: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < json.length; index++) hash = Math.imul(hash ^ json.charCodeAt(index), 0x01000193);
  // A reload must find the attempt, even of an example that was never edited.
  changeDrafts({});
  return `${drafts.value.attempt}-${json.length}-${hash >>> 0}`;
}
