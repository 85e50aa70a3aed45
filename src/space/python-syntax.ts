import type { Formula } from '../formula/operators.js';
import { quote } from '../util/suggest.js';
import { callOf, TABLE } from './nodes.js';

const PYTHON_ONLY = /\*\*|\/\/|(?<![\p{XID_Continue}.])(?:and|or|not|in|if|lambda)(?!\p{XID_Continue})/u;
const WORD =
  /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|\p{XID_Continue}+|"[^"]*"|'[^']*'|\*\*|\/\/|<<|>>|[<>=!]=|&&|\|\||\S/gu;
const NAME = /^[_\p{XID_Start}]/u;
const COMPARISONS = ['<', '<=', '>', '>=', '==', '!='];
const CLOSERS = new Map([
  ['[', ']'],
  ['(', ')'],
  ['{', '}'],
]);

export function looksLikePython(text: string): boolean {
  return PYTHON_ONLY.test(text);
}

/** Reads an expression by Python's grammar. `&&`, `||`, `!` and `? :` may be mixed in. */
export function parsePython(text: string): Formula {
  return new Parser(text.match(WORD) ?? []).whole();
}

/** One method for each level of precedence, loosest first. */
class Parser {
  private next = 0;
  /** The `p` of `lambda p: p["x"]`. */
  private configName: string | undefined;

  constructor(private readonly words: string[]) {}

  whole(): Formula {
    if (this.words[0] === 'lambda' && NAME.test(this.words[1] ?? '') && /^[,:]$/.test(this.words[2] ?? '')) {
      this.next++;
      const names = this.listUpTo(':', () => this.name());
      if (names.length === 1) this.configName = names[0];
    }
    const tree = this.conditional();
    if (this.next < this.words.length) throw this.expected('an operator');
    return tree;
  }

  private conditional(): Formula {
    const first = this.disjunction();
    const opener = this.take('if', '?');
    if (!opener) return first;
    const second = this.conditional();
    this.need(opener === 'if' ? 'else' : ':');
    const [test, consequent] = opener === 'if' ? [second, first] : [first, second];
    return ['?', test, consequent, this.conditional()];
  }

  private disjunction(): Formula {
    return this.leftToRight(['or', '||'], () => this.leftToRight(['and', '&&'], () => this.negation()));
  }

  private negation(): Formula {
    return this.take('not') ? ['unary!', this.negation()] : this.comparison();
  }

  private comparison(): Formula {
    const first = this.sum();
    const membership = this.take('in', 'not');
    if (membership === 'in') return this.membership(first);
    if (membership) {
      this.need('in');
      return ['unary!', this.membership(first)];
    }
    const links: Formula[] = [];
    for (let operator = this.take(...COMPARISONS); operator; operator = this.take(...COMPARISONS)) {
      links.push(operator, this.sum());
    }
    return links.length > 0 ? ['chain', first, ...links] : first;
  }

  private membership(item: Formula): Formula {
    const isRange = !!this.take('range');
    const closer = CLOSERS.get(this.take(...CLOSERS.keys()) ?? '');
    if (!closer) throw this.expected('a list such as [1, 2]');
    const members = this.listUpTo(closer, () => this.conditional());
    if (isRange && (members.length < 1 || members.length > 3)) throw new Error('range takes 1 to 3 arguments');
    return [isRange ? 'in range' : 'in', item, ...members];
  }

  private sum(): Formula {
    return this.leftToRight(['+', '-'], () => this.leftToRight(['*', '/', '//', '%'], () => this.signed()));
  }

  /** A power binds tighter than a sign on its left, and looser than one on its right. */
  private signed(): Formula {
    const sign = this.take('-', '+', '!');
    if (sign) return [`unary${sign}`, this.signed()];
    const left = this.operand();
    return this.take('**') ? ['**', left, this.signed()] : left;
  }

  private operand(): Formula {
    if (this.take('(')) return this.closedBy(')');
    const word = this.words[this.next] ?? '';
    const value = literalOf(word);
    if (value !== undefined) {
      this.next++;
      return value;
    }
    const name = this.name();
    const whole = this.take('.') ? `${name}.${this.name()}` : name;
    if (this.take('(')) {
      const operands = this.listUpTo(')', () => this.conditional());
      return callOf(whole, operands);
    }
    if (!this.take('[')) return ['name', whole];
    const index = this.closedBy(']');
    return name === this.configName && typeof index === 'string' ? ['name', index] : [TABLE, whole, index];
  }

  private leftToRight(operators: string[], operand: () => Formula): Formula {
    let left = operand();
    for (let operator = this.take(...operators); operator; operator = this.take(...operators)) {
      left = [operator, left, operand()];
    }
    return left;
  }

  private closedBy(closer: string): Formula {
    const inner = this.conditional();
    this.need(closer);
    return inner;
  }

  private listUpTo<T>(closer: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(closer)) {
      items.push(item());
      if (!this.take(',') && this.words[this.next] !== closer) throw this.expected(`"," or ${quote(closer)}`);
    }
    return items;
  }

  private name(): string {
    const word = this.words[this.next] ?? '';
    if (!NAME.test(word)) throw this.expected('a value');
    this.next++;
    return word;
  }

  private take(...wanted: string[]): string | undefined {
    return wanted.includes(this.words[this.next] ?? '') ? this.words[this.next++] : undefined;
  }

  private need(word: string): void {
    if (!this.take(word)) throw this.expected(quote(word));
  }

  private expected(what: string): Error {
    const found = this.words[this.next];
    return new Error(`Expected ${what} ${found === undefined ? 'at the end' : `in place of ${quote(found)}`}`);
  }
}

function literalOf(word: string): number | boolean | string | undefined {
  if (/^\.?\d/.test(word)) return Number(word);
  if (/^["']./s.test(word)) return word.slice(1, -1);
  return word === 'true' || word === 'false' ? word === 'true' : undefined;
}
