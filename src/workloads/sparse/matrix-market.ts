import { quote } from '../../util/suggest.js';
import { forEachLine } from './lines.js';
import { assertAtMost, BadMatrix } from './matrix.js';

const FIELDS = ['real', 'double', 'integer', 'unsigned-integer', 'pattern'];
/** What an entry is multiplied by to give its image across the diagonal. */
const MIRRORS = new Map([
  ['general', 0],
  ['symmetric', 1],
  ['skew-symmetric', -1],
]);
const USUAL_BANNER = '%%MatrixMarket matrix coordinate real general';
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** Fortran marks an exponent with D or Q, and drops the letter from one of three digits. */
const FORTRAN_EXPONENT = /[dq]|(?<=\.\d{0,40})(?=[+-]\d{3}$)/i;
const SHORTEST_ENTRY_BYTES = '1 1\n'.length;

interface Banner {
  isPattern: boolean;
  /** 0 where the file lists both triangles. */
  mirror: number;
}

/** A file's entries as it lists them, with indices from 0. */
export interface Entries extends Banner {
  size: number;
  rows: Uint32Array;
  columns: Uint32Array;
  values: Float64Array;
}

function fault(line: number, message: string): BadMatrix {
  return new BadMatrix(`Line ${line}: ${message}`);
}

function readBanner(text: string, line: number): Banner {
  const [mark = '', object, format, field = '', symmetry = 'general'] = text.toLowerCase().split(/\s+/);
  if (!/^%%?matrixmarket$/.test(mark) || object !== 'matrix') {
    const fix = 'Upload the .mtx file itself, unpacked, as ASCII or UTF-8.';
    throw fault(line, `expected a banner such as "${USUAL_BANNER}", but found ${quote(text)}. ${fix}`);
  }
  if (format !== 'coordinate') {
    throw fault(line, `the format is ${quote(format ?? '')}. Save the matrix as a sparse one, in "coordinate" format.`);
  }
  if (!FIELDS.includes(field)) {
    throw fault(line, `the values are ${quote(field)}. Save the matrix as "real", "integer" or "pattern".`);
  }
  const mirror = MIRRORS.get(symmetry);
  if (mirror === undefined) {
    throw fault(line, `the symmetry is ${quote(symmetry)}. Use "general", "symmetric" or "skew-symmetric".`);
  }
  return { isPattern: field === 'pattern', mirror };
}

function readNumber(word: string, line: number): number {
  let value = DECIMAL.test(word) ? Number(word) : Number.NaN;
  if (Number.isNaN(value)) {
    const respelled = word.replace(FORTRAN_EXPONENT, 'e');
    if (DECIMAL.test(respelled)) value = Number(respelled);
  }
  if (Number.isFinite(value)) return value;
  throw fault(line, `${quote(word)} is not a finite number. Write it like -1.5 or 2.5e-3.`);
}

function readSize(words: string[], line: number, blockSize: number): { size: number; count: number } {
  const [size = 0, width, count = 0] = words.map(Number);
  if (words.length !== 3 || !words.every((word) => /^\+?\d+$/.test(word)) || size === 0) {
    throw fault(
      line,
      `expected the counts of rows, columns and entries, like "4 4 10", but found ${quote(words.join(' '))}.`,
    );
  }
  if (size !== width) throw fault(line, `the matrix is ${size} by ${width}. A preconditioner needs a square one.`);
  if (size % blockSize !== 0) {
    throw fault(line, `blockSize ${blockSize} does not divide the ${size} rows. Choose one that does, such as 1.`);
  }
  assertAtMost('rows', size / blockSize, 'block rows');
  assertAtMost('values', count, 'entries');
  return { size, count };
}

function readIndex(word: string, line: number, axis: string, size: number): number {
  const index = readNumber(word, line);
  if (Number.isInteger(index) && index >= 1 && index <= size) return index - 1;
  throw fault(line, `${axis} ${index} is not one of 1 to ${size}. Count from 1, and check the size line.`);
}

function readEntry(words: string[], line: number, entries: Entries, at: number): void {
  const { size, isPattern, mirror } = entries;
  if (words.length !== (isPattern ? 2 : 3)) {
    const form = isPattern ? 'row column' : 'row column value';
    throw fault(line, `expected "${form}", but found ${quote(words.join(' '))}. Correct the line, or the banner.`);
  }
  const row = readIndex(words[0] as string, line, 'row', size);
  const column = readIndex(words[1] as string, line, 'column', size);
  const value = isPattern ? 1 : readNumber(words[2] as string, line);
  if (mirror < 0 && row === column && value !== 0) {
    throw fault(
      line,
      'a skew-symmetric matrix has a zero diagonal. Remove the entry, or save the matrix as "general".',
    );
  }
  entries.rows[at] = row;
  entries.columns[at] = column;
  entries.values[at] = value;
}

/** `bytes` is the file's length, which bounds memory whatever the size line claims. */
export function readMatrixMarket(chunks: Iterable<Uint8Array>, bytes: number, blockSize: number): Entries {
  let banner: Banner | undefined;
  let entries: Entries | undefined;
  let [promised, found, sizeLine, lastLine] = [0, 0, 0, 0];
  forEachLine(chunks, (whole, line) => {
    lastLine = line;
    const comment = banner ? whole.indexOf('%') : -1;
    const text = (comment < 0 ? whole : whole.slice(0, comment)).trim();
    if (text === '') return;
    if (!banner) {
      const isComment = text.startsWith('%') && !/^%+matrixmarket/i.test(text);
      if (!isComment) banner = readBanner(text, line);
    } else if (!entries) {
      const { size, count } = readSize(text.split(/\s+/), line, blockSize);
      const room = Math.min(count, Math.ceil(bytes / SHORTEST_ENTRY_BYTES));
      const [rows, columns, values] = [new Uint32Array(room), new Uint32Array(room), new Float64Array(room)];
      entries = { ...banner, size, rows, columns, values };
      [promised, sizeLine] = [count, line];
    } else if (found < promised) {
      readEntry(text.split(/\s+/), line, entries, found++);
    } else {
      const fix = 'Correct that count, or remove the rest.';
      throw fault(line, `the file goes on after the ${promised} entries that line ${sizeLine} promises. ${fix}`);
    }
  });
  if (!entries) {
    const missing = banner ? 'its size line' : `a banner such as "${USUAL_BANNER}"`;
    throw fault(Math.max(lastLine, 1), `the file ends without ${missing}. Upload the whole file.`);
  }
  if (found < promised) {
    const fix = 'Upload the whole file, or correct that count.';
    throw fault(
      lastLine,
      `the file ends after ${found} of the ${promised} entries that line ${sizeLine} promises. ${fix}`,
    );
  }
  return entries;
}
