export interface Edit {
  start: number;
  end: number;
  text: string;
}

export interface Place {
  line: number;
  column: number;
  sourceLine: string;
}

const MAX_QUOTED_LINE = 400;
/** What WGSL counts as the end of a line. */
const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/** Text after edits, which can say where each of its characters stood in the original. */
export class EditedText {
  private constructor(
    readonly text: string,
    private readonly before?: { text: EditedText; edits: readonly Edit[] },
  ) {}

  static of(text: string): EditedText {
    return new EditedText(text);
  }

  /** The edits must not overlap. */
  with(unsorted: readonly Edit[]): EditedText {
    if (unsorted.length === 0) return this;
    const edits = unsorted.toSorted((left, right) => left.start - right.start);
    const pieces = edits.map((edit, index) => this.text.slice(edits[index - 1]?.end ?? 0, edit.start) + edit.text);
    return new EditedText(pieces.join('') + this.text.slice(edits.at(-1)?.end), { text: this, edits });
  }

  /** The original line and column of an offset. Inserted text maps to the start of what it replaced. */
  placeOf(offset: number): Place {
    if (!this.before) return placeIn(this.text, offset);
    let growth = 0;
    for (const { start, end, text } of this.before.edits) {
      if (offset < start + growth) break;
      if (offset < start + growth + text.length) return this.before.text.placeOf(start);
      growth += text.length - (end - start);
    }
    return this.before.text.placeOf(offset - growth);
  }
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
  return lineStart + Buffer.from(text.substr(lineStart, byteColumn)).toString('utf8', 0, byteColumn - 1).length;
}
