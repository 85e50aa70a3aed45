import { quote } from '../../util/suggest.js';
import { PRECEDENCE } from '../syntax/operators.js';
import { DirectiveError } from './fault.js';

/** C works `#if` out in 64 bits, and an unsigned operand makes the other one unsigned. */
interface Integer {
  value: bigint;
  isUnsigned: boolean;
}

const BITS = 64;
const MAX_NESTING = 256;
const WORD = /[\p{XID_Continue}.]+|<<|>>|[<>=!]=|&&|\|\||\S/gu;
const INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u|i)$/i;

const OPERATIONS: Record<string, (a: bigint, b: bigint) => bigint | boolean> = {
  '||': (a, b) => a !== 0n || b !== 0n,
  '&&': (a, b) => a !== 0n && b !== 0n,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '&': (a, b) => a & b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
};

function integer(value: bigint | boolean, isUnsigned = false): Integer {
  if (typeof value === 'boolean') return { value: BigInt(value), isUnsigned: false };
  return { value: isUnsigned ? BigInt.asUintN(BITS, value) : BigInt.asIntN(BITS, value), isUnsigned };
}

/** Whether the condition of an `#if` holds. Its macros are expanded already; `isSet` judges the names that remain. */
export function holds(text: string, isSet: (name: string) => boolean): boolean {
  return new Condition(text, isSet).evaluate();
}

/** `isLive` is false in an operand that `&&`, `||` or `?` skips, where dividing by zero is no fault. */
class Condition {
  private readonly words: string[];
  private next = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly isSet: (name: string) => boolean,
  ) {
    this.words = text.match(WORD) ?? [];
  }

  evaluate(): boolean {
    const { value } = this.choice(true);
    if (this.next < this.words.length) throw this.expected('an operator');
    return value !== 0n;
  }

  private choice(isLive: boolean): Integer {
    const test = this.binary(0, isLive);
    if (!this.take('?')) return test;
    const first = this.nested(() => this.choice(isLive && test.value !== 0n));
    if (!this.take(':')) throw this.expected('":"');
    const second = this.nested(() => this.choice(isLive && test.value === 0n));
    return integer((test.value ? first : second).value, first.isUnsigned || second.isUnsigned);
  }

  private binary(loosest: number, isLive: boolean): Integer {
    let left = this.nested(() => this.operand(isLive));
    for (;;) {
      const symbol = this.words[this.next] ?? '';
      const rank = PRECEDENCE.get(symbol) ?? -1;
      if (rank < loosest) return left;
      this.next++;
      const isDecided = symbol === (left.value ? '||' : '&&');
      left = this.apply(symbol, left, this.binary(rank + 1, isLive && !isDecided), isLive);
    }
  }

  private apply(symbol: string, left: Integer, right: Integer, isLive: boolean): Integer {
    const isShift = symbol === '<<' || symbol === '>>';
    const isUnsigned = left.isUnsigned || (right.isUnsigned && !isShift);
    const [a, b] = [integer(left.value, isUnsigned).value, integer(right.value, isUnsigned).value];
    const isUndefined = isShift ? b < 0n || b >= BITS : b === 0n && (symbol === '/' || symbol === '%');
    if (isUndefined && isLive)
      throw this.fault(isShift ? `it shifts by ${b}, outside 0 to 63.` : 'it divides by zero.');
    return integer(isUndefined ? 0n : (OPERATIONS[symbol]?.(a, b) ?? 0n), isUnsigned);
  }

  private operand(isLive: boolean): Integer {
    if (this.take('(')) {
      const inner = this.choice(isLive);
      if (!this.take(')')) throw this.expected('")"');
      return inner;
    }
    const word = this.words[this.next] ?? '';
    if (!/^(?:[-+~!]$|[\p{XID_Continue}.])/u.test(word)) throw this.expected('a number or a name');
    this.next++;
    if (/^[\d.]/.test(word)) return this.number(word);
    if (!/^[-+~!]$/.test(word)) return integer(word === 'true' || this.isSet(word));
    const { value, isUnsigned } = this.nested(() => this.operand(isLive));
    if (word === '!') return integer(value === 0n);
    return integer(word === '-' ? -value : word === '~' ? ~value : value, isUnsigned);
  }

  private number(word: string): Integer {
    const [, digits, suffix = ''] = INTEGER.exec(word) ?? [];
    if (!digits) throw this.fault(`${quote(word)} is not an integer. Compare fractions in {{if}} or in "derived".`);
    const value = BigInt(digits.replace(/^0(?=\d)/, '0o'));
    if (value >> BigInt(BITS)) throw this.fault(`${quote(word)} does not fit ${BITS} bits.`);
    return integer(value, /u/i.test(suffix) || value !== BigInt.asIntN(BITS, value));
  }

  private nested(read: () => Integer): Integer {
    if (++this.depth > MAX_NESTING) throw this.fault(`it nests over ${MAX_NESTING} deep.`);
    const result = read();
    this.depth--;
    return result;
  }

  private take(word: string): boolean {
    const isNext = this.words[this.next] === word;
    if (isNext) this.next++;
    return isNext;
  }

  private expected(what: string): DirectiveError {
    const found = this.words[this.next];
    return this.fault(`${what} is needed ${found === undefined ? 'at its end' : `in place of ${quote(found)}`}.`);
  }

  private fault(cause: string): DirectiveError {
    return new DirectiveError(`The condition comes to ${quote(this.text)}: ${cause}`);
  }
}
