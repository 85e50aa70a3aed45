import { cached } from '../../util/collections.js';
import type { Analysis } from '../semantics/analyse.js';
import type { Declared } from '../semantics/scopes.js';
import { loaded } from '../semantics/types.js';
import { attributeOf, type Binary, type Expression, type For, type FunctionDeclaration, walk } from '../syntax/tree.js';
import type { Effects } from './effects.js';

/** The least and the greatest value, which are never negative. */
type Range = [number, number];

const ANY_U32: Range = [0, 2 ** 32 - 1];
/** Up to here, neither i32 nor u32 wraps. */
const SAFE = 2 ** 31 - 1;

/** Proves indexes to be in bounds, so that they need no check. A check in an unrolled loop is dear to compile. */
export class Ranges {
  private readonly named = new Map<Declared, Range | undefined>();
  private readonly localSizes = new Map<Declared, number[]>();
  private readonly known = new Map<Expression, Range | undefined>();

  constructor(
    private readonly analysis: Analysis,
    private readonly effects: Effects,
  ) {
    for (const fn of effects.functions) {
      this.noteLocalIds(fn);
      // In source order, so each name is known before its uses, and no chain of names is followed by recursion.
      walk(fn.body, (node) => {
        if (node.kind === 'let' && node.initializer) this.noteLet(node, node.initializer);
        if (node.kind === 'for') this.noteCounter(node);
      });
    }
  }

  isBelow(index: Expression, length: number): boolean {
    return (this.of(index)?.[1] ?? Number.POSITIVE_INFINITY) < length;
  }

  private of(expression: Expression): Range | undefined {
    return cached(this.known, expression, () => {
      const type = loaded(this.analysis.typeOf(expression));
      if (type.kind !== 'scalar' || !['u32', 'i32', 'abstract-int'].includes(type.name)) return undefined;
      const range = this.derived(expression);
      const isSound = range && range[0] >= 0 && range[1] <= SAFE;
      return isSound ? range : type.name === 'u32' ? ANY_U32 : undefined;
    });
  }

  private derived(expression: Expression): Range | undefined {
    const value = this.analysis.numberOf(expression);
    if (value !== undefined) return [value, value];
    switch (expression.kind) {
      case 'parenthesized':
        return this.of(expression.inner);
      case 'identifier': {
        const declared = this.analysis.declarationOf(expression);
        return declared && this.named.get(declared);
      }
      case 'member': {
        const declared =
          expression.base.kind === 'identifier' ? this.analysis.declarationOf(expression.base) : undefined;
        const size = declared && this.localSizes.get(declared)?.['xyz'.indexOf(expression.member.text)];
        return size ? [0, size - 1] : undefined;
      }
      case 'binary':
        return this.ofBinary(expression);
      case 'call': {
        const name = this.effects.builtinOf(expression);
        const [first, second] = expression.arguments.map((argument) => this.of(argument));
        if (name === 'u32' || name === 'i32') return first;
        return name === 'min' && first && second ? [0, Math.min(first[1], second[1])] : undefined;
      }
      default:
        return undefined;
    }
  }

  private ofBinary({ operator, ...operands }: Binary): Range | undefined {
    const [left, right] = [this.of(operands.left), this.of(operands.right)];
    if (!left || !right) return undefined;
    switch (operator) {
      case '+':
        return [left[0] + right[0], left[1] + right[1]];
      case '-':
        return [left[0] - right[1], left[1] - right[0]];
      case '*':
        return [left[0] * right[0], left[1] * right[1]];
      // WGSL gives the dividend for a division by zero, and zero for its remainder.
      case '/':
        return [0, Math.floor(left[1] / Math.max(1, right[0]))];
      case '%':
        return [0, Math.min(left[1], Math.max(0, right[1] - 1))];
      case '&':
        return [0, Math.min(left[1], right[1])];
      case '>>':
        return [0, right[1] < 32 ? Math.floor(left[1] / 2 ** right[0]) : left[1]];
      case '<<':
        return right[1] < 32 ? [0, left[1] * 2 ** right[1]] : undefined;
      default:
        return undefined;
    }
  }

  private noteLet(declared: Declared, initializer: Expression): void {
    this.named.set(declared, this.of(initializer));
  }

  private noteLocalIds(fn: FunctionDeclaration): void {
    const given = attributeOf(fn, 'workgroup_size')?.arguments.map((size) => this.analysis.numberOf(size));
    if (!given || given.includes(undefined)) return;
    const [x = 1, y = 1, z = 1] = given;
    for (const parameter of fn.parameters) {
      const [builtin] = attributeOf(parameter, 'builtin')?.arguments ?? [];
      const name = builtin && this.analysis.textOf(builtin);
      if (name === 'local_invocation_id') this.localSizes.set(parameter, [x, y, z]);
      if (name === 'local_invocation_index') this.named.set(parameter, [0, x * y * z - 1]);
    }
  }

  /** Its range within the body, for `for (var i = a; i < b; i += c)` where nothing else changes `i`. */
  private noteCounter({ initializer: counter, condition, update, body }: For): void {
    if (counter?.kind !== 'var' || !counter.initializer || this.effects.addressed.has(counter)) return;
    const isCounter = (expression: Expression): boolean =>
      expression.kind === 'identifier' && this.analysis.declarationOf(expression) === counter;
    if (condition?.kind !== 'binary' || !/^<=?$/.test(condition.operator) || !isCounter(condition.left)) return;
    const isStep =
      (update?.kind === 'increment' && update.operator === '++') ||
      (update?.kind === 'assignment' && update.operator === '+');
    if (!isStep || !isCounter(update.target)) return;
    let isChanged = false;
    walk(body, (node) => {
      if ((node.kind === 'assignment' || node.kind === 'increment') && this.effects.rootOf(node.target) === counter)
        isChanged = true;
    });
    const step = update.kind === 'assignment' ? this.of(update.value) : ([1, 1] as Range);
    const [start, end] = [this.of(counter.initializer), this.of(condition.right)];
    if (isChanged || !start || !end || !step || end[1] + step[1] > SAFE) return;
    this.named.set(counter, [start[0], end[1] - Number(condition.operator === '<')]);
  }
}
