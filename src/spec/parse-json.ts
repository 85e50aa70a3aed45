import { getLocation, type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { messageOf } from '../util/errors.js';
import { quote } from '../util/suggest.js';
import { findDuplicateKey } from './duplicate-keys.js';
import { below, type InvalidJob, invalid } from './invalid.js';
import { noteWrittenFloats } from './job/written-floats.js';

const MAX_NESTING = 64;

/** The JSON in a request or a file. A BOM is dropped; a fault is reported with its place. */
export function parseJson(bytes: Uint8Array): unknown {
  return parseText(decodeStrictly(bytes));
}

/** The same for a job, where 2.0 is not 2. */
export function parseJob(bytes: Uint8Array): unknown {
  const text = decodeStrictly(bytes);
  const job = parseText(text);
  noteWrittenFloats(job, text, JSON.parse);
  return job;
}

/** A lenient decoder would turn "größe" from Windows-1252 into another name in silence. */
export function decodeStrictly(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw invalid('', 'This is not UTF-8 text. Save it as UTF-8, and not as UTF-16 or Windows-1252.');
  }
}

export function duplicateKeyMessage(key: string): string {
  return `The key ${quote(key)} is given twice in one object. Remove one of the two.`;
}

function parseText(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw locateFault(text) ?? invalid('', `This is not valid JSON: ${messageOf(error)}`);
  }
  const twice = findDuplicateKey(text);
  if (!twice) return value;
  const line = text.slice(0, twice.offset).split('\n').length;
  throw invalid(
    below('', ...getLocation(text, twice.offset + 1).path),
    `Line ${line}: ${duplicateKeyMessage(twice.key)}`,
  );
}

function locateFault(text: string): InvalidJob | undefined {
  let depth = 0;
  const descend = (): void => {
    if (++depth > MAX_NESTING) throw invalid('', `This is not valid JSON, and it nests over ${MAX_NESTING} deep.`);
  };
  const ascend = (): void => void depth--;
  const onError = (code: ParseErrorCode, offset: number, _length: number, line: number, column: number): never => {
    const cause = printParseErrorCode(code)
      .replace(/(?<=.)[A-Z]/g, ' $&')
      .toLowerCase();
    throw invalid(
      below('', ...getLocation(text, offset).path.filter((key) => key !== '')),
      `This is not valid JSON: ${cause} at line ${line + 1}, column ${column + 1}. JSON is UTF-8 text, not UTF-16, with double quotes, and has no comments or trailing commas.`,
    );
  };
  try {
    // Throwing is the only way to stop the visitor at the first fault.
    visit(
      text,
      { onError, onObjectBegin: descend, onArrayBegin: descend, onObjectEnd: ascend, onArrayEnd: ascend },
      { disallowComments: true },
    );
  } catch (fault) {
    return fault as InvalidJob;
  }
  return undefined;
}
