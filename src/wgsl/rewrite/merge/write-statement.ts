import {
  type Assignment,
  type Call,
  type Expression,
  type FunctionDeclaration,
  forEachChild,
  type Node,
  type Statement,
  type ValueDeclaration,
  withoutParentheses,
} from '../../syntax/tree.js';
import { callsMayGoFirst } from './call-order.js';
import type { LaneValues } from './lane-values.js';
import type { Axes, Lane } from './lanes.js';
import type { Argument, Merging, Progress } from './merging.js';

/** A longer list has a line for each item. */
const LONGEST_LIST = 100;

/** Writes for all lanes a statement that is not taken apart, with the calls of helpers in it. */
export class StatementWriter {
  constructor(
    private readonly merging: Merging,
    private readonly values: LaneValues,
    private readonly progress: Progress,
    private readonly resultType: string | undefined,
  ) {}

  write(node: Statement): string[] {
    switch (node.kind) {
      case 'let':
      case 'var':
        return this.withCalls(node, () => this.declaration(node));
      case 'return':
        return this.withCalls(node, () => [
          node.value ? `return ${this.resultType}(${this.listOf(node.value, this.values.axes)});` : 'return;',
        ]);
      case 'assignment':
        return this.withCalls(node, () => this.assignment(node));
      case 'call-statement':
        return this.withCalls(node, () => (this.values.results.has(node.call) ? [] : this.copies(node)));
      default:
        return this.copies(node);
    }
  }

  /** The whole statement, for one lane after another. */
  copies(node: Statement): string[] {
    // The statements in a loop's header have no semicolon of their own.
    const end = /[;}]/.test(this.merging.kernel.text.charAt(node.end - 1)) ? '' : ';';
    return this.each(this.values.ofChanging(node), (lane) => this.values.text(node, lane) + end);
  }

  /** Works a condition out for every lane, and starts again unless they agree. */
  agreeing(given: Expression): { lines: string[]; name: string } {
    const condition = withoutParentheses(given);
    const name = this.merging.temporary('holds', condition);
    const lines = this.withCalls(condition, () => {
      const [first, ...others] = this.each(this.values.of(condition), (lane) => this.values.text(condition, lane));
      const differences = others.map((other) => `${name} != (${other})`);
      const test = differences.length > 1 ? `(\n${differences.join(' ||\n')}\n)` : `(${differences.join('')})`;
      return [`let ${name} = ${first};`, `if ${test} { ${this.merging.diverged} = true; ${this.leaving()} }`];
    });
    return { lines, name };
  }

  private each(axes: Axes, write: (lane: Lane) => string): string[] {
    return this.merging.lanes.along(axes).map(write);
  }

  private listOf(expression: Expression, axes: Axes): string {
    const items = this.each(axes, (lane) => {
      const text = this.values.text(expression, lane);
      // WGSL would read `a < b, c > d` as a template list.
      return expression.kind === 'binary' && text.includes('<') ? `(${text})` : text;
    });
    return items.join(items.join().length > LONGEST_LIST ? ',\n' : ', ');
  }

  private leaving(): string {
    this.progress.mayDiverge = true;
    return this.resultType ? `return ${this.resultType}();` : 'return;';
  }

  private declaration(node: ValueDeclaration): string[] {
    const { values } = this;
    const { kind, type, initializer } = node;
    return this.each(values.widen(node, initializer ? values.of(initializer) : 0), (lane) => {
      const parts = [
        type ? `: ${values.text(type, lane)}` : '',
        initializer ? ` = ${values.text(initializer, lane)}` : '',
      ];
      return `${kind} ${values.nameOf(node, lane)}${parts.join('')};`;
    });
  }

  /** All lanes load before any stores, since a compiler will not move a load past a store that may overlap it. */
  private assignment(node: Assignment): string[] {
    const { values, merging } = this;
    const { effects } = merging.kernel.flow;
    const isStore = merging.hasWrite(node) && effects.isPure(node.target) && effects.isPure(node.value);
    if (!isStore || !merging.hasLoad(node.value)) return this.copies(node);
    const [name, axes] = [merging.temporary('value', node), values.of(node.value)];
    const nameOf = (lane: Lane): string => merging.lanes.nameOf(name, lane, axes);
    return [
      ...this.each(axes, (lane) => `let ${nameOf(lane)} = ${values.text(node.value, lane)};`),
      ...this.each(
        values.ofChanging(node),
        (lane) => `${values.text(node.target, lane)} ${node.operator ?? ''}= ${nameOf(lane)};`,
      ),
    ];
  }

  /** Makes a statement's calls of helpers with loops or stores first, each for all lanes at once. */
  private withCalls(root: Node, write: () => string[]): string[] {
    const { kernel, hasLoop, hasWrite } = this.merging;
    const lines: string[] = [];
    const made: Call[] = [];
    const visit = (node: Node): void => {
      // What follows && or || is not worked out in every lane.
      if (node.kind === 'binary' && (node.operator === '&&' || node.operator === '||')) visit(node.left);
      else forEachChild(node, visit);
      const callee = kernel.calleeOf(node);
      if (node.kind !== 'call' || !callee || !(hasLoop(callee.body) || hasWrite(callee.body))) return;
      const call = this.mergedCall(node, callee, root.kind !== 'call-statement' || root.call !== node);
      if (call.length > 0) made.push(node);
      lines.push(...call);
    };
    if (callsMayGoFirst(kernel, root)) visit(root);
    lines.push(...write());
    for (const call of made) this.values.results.delete(call);
    return lines;
  }

  private mergedCall(call: Call, fn: FunctionDeclaration, isResultUsed: boolean): string[] {
    const { merging, values, progress } = this;
    const argumentAxes = call.arguments.map(
      (argument): Argument => (values.idAt(argument) ? 'id' : values.of(argument)),
    );
    const axes = values.of(call);
    // Two pointers into one buffer may not be passed together.
    const pointsIntoMemory = (argument: Expression, index: number): boolean => {
      const type = merging.kernel.analysis.typeOf(argument);
      return type.kind === 'pointer' && type.space !== 'function' && argumentAxes[index] !== 0;
    };
    const callee =
      axes && !call.arguments.some(pointsIntoMemory) && merging.callee(fn, argumentAxes, axes, progress.mayRestart);
    if (!callee) return [];
    const given = call.arguments.map((argument, index) => {
      const id = values.idAt(argument);
      return id ? values.idNames(id).flat().join(', ') : this.listOf(argument, argumentAxes[index] as Axes);
    });
    const name = merging.temporary(`${fn.name.text}_results`, call);
    const list = given.join().length > LONGEST_LIST ? `\n${given.join(',\n')},\n` : given.join(', ');
    values.results.set(call, { name, axes });
    if (!progress.calls.includes(callee)) progress.calls = [...progress.calls, callee];
    return [
      `${fn.returnType && isResultUsed ? `let ${name} = ` : ''}${callee.name}(${list});`,
      ...(callee.mayDiverge ? [`if (${merging.diverged}) { ${this.leaving()} }`] : []),
    ];
  }
}
