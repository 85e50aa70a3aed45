import { getLocation, type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { messageOf } from '../util/errors.js';
import { below, type InvalidJob, invalid } from './invalid.js';
import { noteWrittenFloats } from './job/written-floats.js';

const MAX_NESTING = 64;

/** The JSON in a request or a file. A BOM is dropped; a fault is reported with its place. */
export function parseJson(bytes: Uint8Array): unknown {
  return parseText(new TextDecoder().decode(bytes));
}

/** The same for a job, where 2.0 is not 2. */
export function parseJob(bytes: Uint8Array): unknown {
  const text = new TextDecoder().decode(bytes);
  const job = parseText(text);
  noteWrittenFloats(job, text, parseText);
  return job;
}

function parseText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw locateFault(text) ?? invalid('', `This is not valid JSON: ${messageOf(error)}`);
  }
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
      `This is not valid JSON: ${cause} at line ${line + 1}, column ${column + 1}. JSON is UTF-8 text with double quotes, and has no comments or trailing commas.`,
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
