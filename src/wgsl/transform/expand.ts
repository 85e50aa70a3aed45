import type { Slots } from '../../formula/operators.js';
import type { Expression } from '../../space/expression.js';
import { invalid } from '../../spec/invalid.js';
import { stateLimit } from '../../spec/limits.js';
import type { EditedText, Piece } from '../edited-text.js';
import { SourceFault } from '../preprocess/fault.js';
import { hasDirectives } from '../preprocess/preprocessor.js';
import { atLine, type Node } from './directives.js';
import { LOWEST_I32, LOWEST_I32_TEXT, literal } from './literals.js';
import { UNROLLED_PER_POSTED } from './unrolling-limit.js';

/** Evaluating an expression costs far less, for each character, than writing and reading source. */
const EVALUATED_PER_WRITTEN = 16;

/** Carries out a source's directives under one config. */
export class Expander {
  private readonly pieces: Piece[] = [];
  /** Characters of the expressions evaluated, which may write next to nothing. */
  private evaluated = 0;
  /** The directive in hand. */
  private offset = 0;
  /** The last value was written with its type, in place of the suffix that follows it. */
  private isSuffixTaken = false;

  /** Whole numbers that come from the slots in `floats` are written as floats. */
  constructor(
    private readonly source: EditedText,
    private readonly slots: Slots,
    private readonly floats: ReadonlySet<number>,
    private readonly pointer: string,
    private readonly sourceLimit: number,
    /** Characters written and directives carried out, so that an empty loop is bounded too. Includes carry it on. */
    private written = 0,
  ) {}

  /** What expanding has cost, in characters of source. */
  get work(): number {
    return this.written + this.evaluated / EVALUATED_PER_WRITTEN;
  }

  expand(nodes: readonly Node[]): EditedText {
    try {
      this.all(nodes);
    } catch (error) {
      throw atLine(this.source, this.offset, error);
    }
    return this.source.assembled(this.pieces);
  }

  private all(nodes: readonly Node[]): void {
    for (const node of nodes) {
      this.offset = node.start;
      if (node.kind === 'text') this.copy(node);
      else if (node.kind === 'value') this.value(node);
      else if (node.kind === 'for') this.loop(node);
      else this.all(node.branches.find(({ test }) => !test || this.counted(test).number(this.slots))?.body ?? []);
    }
  }

  private copy({ end }: Node & { kind: 'text' }): void {
    if (this.isSuffixTaken) this.offset++;
    this.isSuffixTaken = false;
    this.write(this.source.text.slice(this.offset, end), true);
  }

  private value({ expression, end }: Node & { kind: 'value' }): void {
    const [slot = -1] = expression.reads;
    const value = this.counted(expression).value(this.slots);
    const suffix = /^[iu](?!\w)/.exec(this.source.text.slice(end, end + 2))?.[0];
    // An #if may yet skip the place.
    if (suffix && typeof value === 'number' && value % 1 && !hasDirectives(this.source)) {
      const reason = `{{${expression.text}}} is ${value}, but the suffix ${suffix} needs a whole number. Round it, or drop the suffix.`;
      throw new SourceFault(this.pointer, reason, this.source.placeOf(this.offset), true);
    }
    this.isSuffixTaken = suffix === 'i' && value === LOWEST_I32;
    const isFloat = !suffix && this.floats.has(slot) && /^\w+$/.test(expression.text);
    const text = this.isSuffixTaken ? LOWEST_I32_TEXT : literal(value, isFloat);
    const formsDecrement = text.startsWith('-') && this.source.text[this.offset - 1] === '-';
    this.write(formsDecrement ? ` ${text}` : text, false);
  }

  private loop({ slot, from, to, body }: Node & { kind: 'for' }): void {
    const [first = 0, end = 0] = [from, to].map((bound) => {
      const value = this.counted(bound).number(this.slots);
      // NaN stands for a device's limit that is not yet known.
      if (Number.isSafeInteger(value) || Number.isNaN(value)) return value;
      throw bound.fault(`a loop's bounds are whole numbers, and this is ${value}. ceil() can help.`);
    });
    for (let index = first; index < end; index++) {
      this.slots[slot] = index;
      this.all(body);
    }
  }

  private counted(expression: Expression): Expression {
    this.evaluated += expression.text.length;
    if (this.evaluated <= EVALUATED_PER_WRITTEN * this.sourceLimit) return expression;
    throw invalid(
      this.pointer,
      `The directives take too long to work out: they evaluate over ${EVALUATED_PER_WRITTEN} times the limit on a source's characters. Shorten the loops, or move expressions to "derived". ${stateLimit('sourceCharacters', this.sourceLimit)}`,
    );
  }

  private write(text: string, isCopy: boolean): void {
    this.written += Math.max(1, text.length);
    const most = UNROLLED_PER_POSTED * this.sourceLimit;
    if (this.written > most) {
      throw invalid(
        this.pointer,
        `Filled in, the source is over ${most} characters, ${UNROLLED_PER_POSTED} times the limit on a source. Shorten its values and loops. ${stateLimit('sourceCharacters', this.sourceLimit)}`,
      );
    }
    if (text) this.pieces.push({ text, origin: this.offset, isCopy });
  }
}
