import type jsep from 'jsep';
import { quote } from '../util/suggest.js';

/** Comparisons in a row, each of which must hold. */
export interface Chain extends jsep.Expression {
  type: 'Chain';
  operands: jsep.Expression[];
  operators: string[];
}

/** Whether `item` is among `members`, or in the `range()` of those. */
export interface Membership extends jsep.Expression {
  type: 'Membership';
  item: jsep.Expression;
  members: jsep.Expression[];
  isRange: boolean;
}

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

/** Reads an expression by Python's grammar into jsep's kind of tree. `&&`, `||`, `!` and `? :` may be mixed in. */
export function parsePython(text: string): jsep.Expression {
  return new Parser(text.match(WORD) ?? []).whole();
}

function unary(operator: string, argument: jsep.Expression): jsep.UnaryExpression {
  return { type: 'UnaryExpression', operator, argument, prefix: true };
}

function identifier(name: string): jsep.Identifier {
  return { type: 'Identifier', name };
}

/** One method for each level of precedence, loosest first. */
class Parser {
  private next = 0;
  /** The `p` of `lambda p: p["x"]`. */
  private configName: string | undefined;

  constructor(private readonly words: string[]) {}

  whole(): jsep.Expression {
    if (this.words[0] === 'lambda' && NAME.test(this.words[1] ?? '') && /^[,:]$/.test(this.words[2] ?? '')) {
      this.next++;
      const names = this.listUpTo(':', () => this.name());
      if (names.length === 1) this.configName = names[0];
    }
    const tree = this.conditional();
    if (this.next < this.words.length) throw this.expected('an operator');
    return tree;
  }

  private conditional(): jsep.Expression {
    const first = this.disjunction();
    const opener = this.take('if', '?');
    if (!opener) return first;
    const second = this.conditional();
    this.need(opener === 'if' ? 'else' : ':');
    const [test, consequent] = opener === 'if' ? [second, first] : [first, second];
    return { type: 'ConditionalExpression', test, consequent, alternate: this.conditional() };
  }

  private disjunction(): jsep.Expression {
    return this.leftToRight(['or', '||'], () => this.leftToRight(['and', '&&'], () => this.negation()));
  }

  private negation(): jsep.Expression {
    return this.take('not') ? unary('!', this.negation()) : this.comparison();
  }

  private comparison(): jsep.Expression {
    const first = this.sum();
    const membership = this.take('in', 'not');
    if (membership === 'in') return this.membership(first);
    if (membership) {
      this.need('in');
      return unary('!', this.membership(first));
    }
    const chain: Chain = { type: 'Chain', operands: [first], operators: [] };
    for (let operator = this.take(...COMPARISONS); operator; operator = this.take(...COMPARISONS)) {
      chain.operators.push(operator);
      chain.operands.push(this.sum());
    }
    return chain.operators.length > 0 ? chain : first;
  }

  private membership(item: jsep.Expression): Membership {
    const isRange = !!this.take('range');
    const closer = CLOSERS.get(this.take(...CLOSERS.keys()) ?? '');
    if (!closer) throw this.expected('a list such as [1, 2]');
    const members = this.listUpTo(closer, () => this.conditional());
    if (isRange && (members.length < 1 || members.length > 3)) throw new Error('range takes 1 to 3 arguments');
    return { type: 'Membership', item, members, isRange };
  }

  private sum(): jsep.Expression {
    return this.leftToRight(['+', '-'], () => this.leftToRight(['*', '/', '//', '%'], () => this.signed()));
  }

  /** A power binds tighter than a sign on its left, and looser than one on its right. */
  private signed(): jsep.Expression {
    const sign = this.take('-', '+', '!');
    if (sign) return unary(sign, this.signed());
    const left = this.operand();
    return this.take('**') ? { type: 'BinaryExpression', operator: '**', left, right: this.signed() } : left;
  }

  private operand(): jsep.Expression {
    if (this.take('(')) return this.closedBy(')');
    const word = this.words[this.next] ?? '';
    const value = literalOf(word);
    if (value !== undefined) {
      this.next++;
      return { type: 'Literal', value };
    }
    const name = this.name();
    const node = identifier(this.take('.') ? `${name}.${this.name()}` : name);
    if (this.take('(')) {
      return { type: 'CallExpression', callee: node, arguments: this.listUpTo(')', () => this.conditional()) };
    }
    if (!this.take('[')) return node;
    const property = this.closedBy(']');
    if (name === this.configName && typeof property.value === 'string') return identifier(property.value);
    return { type: 'MemberExpression', computed: true, object: node, property };
  }

  private leftToRight(operators: string[], operand: () => jsep.Expression): jsep.Expression {
    let left = operand();
    for (let operator = this.take(...operators); operator; operator = this.take(...operators)) {
      left = { type: 'BinaryExpression', operator, left, right: operand() };
    }
    return left;
  }

  private closedBy(closer: string): jsep.Expression {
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
