import { LINE_BREAKS } from './syntax/tokens.js';

export interface Edit {
  start: number;
  end: number;
  text: string;
}

/** A stretch of new text: a copy of the old from `origin` on, or something that stands for what was there. */
export interface Piece {
  text: string;
  origin: number;
  isCopy: boolean;
  /** The text that `origin` is in, where that is another file. */
  from?: EditedText;
}

export interface Place {
  file?: string;
  line: number;
  column: number;
  sourceLine: string;
}

const MAX_QUOTED_LINE = 400;
const LINE_BREAK = new RegExp(String.raw`\r\n|[${LINE_BREAKS}]`, 'g');

/** Text after edits, which can say where each of its characters stood in the original. */
export class EditedText {
  private constructor(
    readonly text: string,
    private readonly before?: { text: EditedText; pieces: readonly Piece[] },
    private readonly file?: string,
  ) {}

  static of(text: string, file?: string): EditedText {
    return new EditedText(text, undefined, file);
  }

  /** The edits must not overlap. */
  with(unsorted: readonly Edit[]): EditedText {
    if (unsorted.length === 0) return this;
    const edits = unsorted.toSorted((left, right) => left.start - right.start);
    const kept = (origin = 0, end?: number): Piece => ({ text: this.text.slice(origin, end), origin, isCopy: true });
    const pieces = edits.flatMap(({ start, text }, index) => [
      kept(edits[index - 1]?.end, start),
      { text, origin: start, isCopy: false },
    ]);
    return this.assembled([...pieces, kept(edits.at(-1)?.end)]);
  }

  assembled(pieces: readonly Piece[]): EditedText {
    return new EditedText(pieces.map(({ text }) => text).join(''), { text: this, pieces });
  }

  /** The original line and column of an offset. Inserted text maps to the start of what it replaced. */
  placeOf(offset: number): Place {
    if (!this.before) return { ...(this.file !== undefined && { file: this.file }), ...placeIn(this.text, offset) };
    let within = offset;
    for (const { text, origin, isCopy, from = this.before.text } of this.before.pieces) {
      if (within < text.length) return from.placeOf(isCopy ? origin + within : origin);
      within -= text.length;
    }
    return this.before.text.placeOf(this.before.text.text.length);
  }
}

/** The start of a message about a place. */
export function describePlace({ file, line }: Place): string {
  return file === undefined ? `Line ${line}` : `Line ${line} of ${file}`;
}

function placeIn(text: string, offset: number): Place {
  const linesBefore = text.slice(0, offset).split(LINE_BREAK);
  const lead = linesBefore.at(-1) ?? '';
  const [sourceLine = ''] = text.substr(offset - lead.length, MAX_QUOTED_LINE).split(LINE_BREAK);
  return { line: linesBefore.length, column: lead.length + 1, sourceLine };
}

/** The offset of a line and a column in UTF-8 bytes, as the compiler prints them. */
export function offsetAt(text: string, line: number, byteColumn: number): number {
  const lineBreak = [...text.matchAll(LINE_BREAK)][line - 2];
  const lineStart = lineBreak ? lineBreak.index + lineBreak[0].length : 0;
  const before = new TextEncoder().encode(text.substr(lineStart, byteColumn)).subarray(0, Math.max(0, byteColumn - 1));
  return lineStart + new TextDecoder('utf-8', { ignoreBOM: true }).decode(before).length;
}
