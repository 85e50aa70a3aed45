import {
  type Assignment,
  type Block,
  type Call,
  type Expression,
  type For,
  type FunctionDeclaration,
  forEachChild,
  type If,
  type Node,
  type Statement,
  type Switch,
  type ValueDeclaration,
  type While,
  withoutParentheses,
} from '../../syntax/tree.js';
import { jumpsOutOf, negation } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { braced, commentsIn, insideOf } from '../text/render.js';
import type { LaneValues } from './lane-values.js';
import { type Axes, FIRST_LANE, type Lane, type Lanes } from './lanes.js';

/** How an argument differs between lanes: along some axes, or as the global id does. */
export type Argument = Axes | 'id';

export interface Callee {
  name: string;
  /** It may find that its lanes part, and return at once. */
  mayDiverge: boolean;
}

/** What the functions of one merged kernel share. */
export interface Merging {
  kernel: Kernel;
  lanes: Lanes;
  /** The variable that says that the lanes have parted, so that each must start again by itself. */
  diverged: string;
  hasLoop(node: Node): boolean;
  hasLoad(node: Node): boolean;
  hasWrite(node: Node): boolean;
  /** The same name each time that it is asked for one node. */
  temporary(wish: string, node: Node): string;
  callee(fn: FunctionDeclaration, given: Argument[], axes: Axes, mayRestart: boolean): Callee | undefined;
}

/** Some lanes would jump and others not, where they cannot start again. What they would jump out of is run lane by lane. */
export class LanesPart extends Error {}

/**
 * Writes a function's statements for all lanes at once. Every lane is active in every statement that it writes, so none
 * reads or does what its invocation would not. Where a branch differs between lanes, there are three ways on:
 * - Until memory is written, the lanes can start again one by one. The code tests that they agree, and goes on as one.
 * - A branch that no jump leaves has two forms: one for when all lanes take it, and a copy for each lane.
 * - Anything else is copied for each lane.
 */
export class BodyWriter {
  mayDiverge = false;
  readonly calls = new Set<Callee>();
  private mayRestart = false;
  private loopDepth = 0;

  constructor(
    private readonly merging: Merging,
    private readonly values: LaneValues,
    private readonly resultType: string | undefined,
  ) {}

  body(block: Block, mayRestart: boolean): string[] {
    this.mayRestart = mayRestart;
    return this.statements(block, true);
  }

  /** `isLast` says that the function ends with this block. */
  private statements(block: Block, isLast = false): string[] {
    const { module } = this.merging.kernel;
    let offset = insideOf(block).start;
    const lines = block.statements.flatMap((statement) => {
      const comments = commentsIn(module, offset, statement.start);
      const written = this.statement(statement, isLast && statement === block.statements.at(-1));
      offset = statement.end;
      this.mayRestart &&= !this.merging.hasWrite(statement);
      return [...comments, ...written];
    });
    return [...lines, ...commentsIn(module, offset, insideOf(block).end)];
  }

  private statement(node: Statement, isLast = false): string[] {
    switch (node.kind) {
      case 'block':
        return [braced(this.statements(node, isLast))];
      case 'if':
        return this.branch(node, isLast);
      case 'switch':
        return this.orLaneByLane(node, () => this.switchOf(node));
      case 'for':
      case 'while':
      case 'loop':
        return this.orLaneByLane(node, () => this.loop(node));
      case 'continuing':
        return [`continuing ${braced(this.withoutRestart(() => this.statements(node.body)))}`];
      case 'break-if':
        if (this.values.of(node)) throw new LanesPart();
        return [this.values.text(node, FIRST_LANE)];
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

  private each(axes: Axes, write: (lane: Lane) => string): string[] {
    return this.merging.lanes.along(axes).map(write);
  }

  private listOf(expression: Expression, axes: Axes): string {
    const items = this.each(axes, (lane) => this.values.text(expression, lane));
    return items.join(items.join().length > 100 ? ',\n' : ', ');
  }

  private copies(node: Statement): string[] {
    // The statements in a loop's header have no semicolon of their own.
    const end = /[;}]$/.test(this.merging.kernel.analysis.textOf(node)) ? '' : ';';
    return this.each(this.values.ofChanging(node), (lane) => this.values.text(node, lane) + end);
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
      ...this.each(values.axes, (lane) => `${values.text(node.target, lane)} ${node.operator ?? ''}= ${nameOf(lane)};`),
    ];
  }

  private branch(node: If, isLast: boolean): string[] {
    const { values, merging } = this;
    const { condition, body, otherwise } = node;
    const together = (test: string): string[] => {
      const before = this.mayRestart && !merging.hasWrite(condition);
      const [taken = [], other] = [body, otherwise ?? []].flat().map((part) => {
        this.mayRestart = before;
        return part.kind === 'block' ? this.statements(part, isLast) : this.statement(part, isLast);
      });
      const isChain = otherwise?.kind === 'if' && other?.length === 1;
      return [`if ${test} ${braced(taken)}${other ? ` else ${isChain ? other.join('') : braced(other)}` : ''}`];
    };
    if (!values.of(condition)) return together(values.text(condition, FIRST_LANE));
    const isLeft = jumpsOutOf(node).size > 0;
    const isGuard = this.loopDepth === 0 && (merging.hasLoop(node) || (isLast && !otherwise));
    if ((isLeft || isGuard) && this.mayRestart && !merging.hasWrite(condition)) {
      const { lines, name } = this.agreeing(condition);
      return [...lines, ...together(`(${name})`)];
    }
    if (isLeft) throw new LanesPart();
    const shares = (part: Node | undefined): boolean => !!part && (merging.hasLoop(part) || merging.hasLoad(part));
    if (!merging.kernel.flow.effects.isPure(condition) || !(shares(body) || shares(otherwise)))
      return this.copies(node);
    const isOtherwise =
      !!otherwise && (!shares(body) || (shares(otherwise) && otherwise.end - otherwise.start > body.end - body.start));
    const tests = this.each(values.of(condition), (lane) => {
      const text = values.text(condition, lane);
      return isOtherwise ? negation(condition, text) : condition.kind === 'parenthesized' ? text : `(${text})`;
    });
    const copies = this.copies(node);
    const part = isOtherwise ? (otherwise as If | Block) : body;
    const merged = part.kind === 'block' ? this.statements(part) : this.statement(part);
    return [`if (${tests.join(' && ')}) ${braced(merged)} else ${braced(copies)}`];
  }

  /** Works a condition out for every lane, and starts again unless they agree. */
  private agreeing(given: Expression): { lines: string[]; name: string } {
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

  private leaving(): string {
    this.mayDiverge = true;
    return this.resultType ? `return ${this.resultType}();` : 'return;';
  }

  private switchOf(node: Switch): string[] {
    if (this.values.of(node.selector)) throw new LanesPart();
    const before = this.mayRestart;
    const clauses = node.clauses.map(({ start, body }) => {
      this.mayRestart = before;
      return this.merging.kernel.text.slice(start, body.start) + braced(this.statements(body));
    });
    return [`switch ${this.values.text(node.selector, FIRST_LANE)} ${braced(clauses)}`];
  }

  private loop(node: Extract<Statement, { kind: 'for' | 'while' | 'loop' }>): string[] {
    // A later trip comes after this one's writes.
    this.mayRestart &&= !this.merging.hasWrite(node);
    this.loopDepth++;
    try {
      return node.kind === 'loop' ? [`loop ${braced(this.statements(node.body))}`] : this.testedLoop(node);
    } finally {
      this.loopDepth--;
    }
  }

  private testedLoop(node: For | While): string[] {
    const { values } = this;
    const { condition } = node;
    const { initializer, update } = node.kind === 'for' ? node : { initializer: undefined, update: undefined };
    const start = initializer ? this.statement(initializer) : [];
    const step = update ? this.withoutRestart(() => this.statement(update)) : [];
    const differs = condition && values.of(condition) !== 0;
    if (differs && !this.mayRestart) throw new LanesPart();
    const agreed = differs ? this.agreeing(condition) : undefined;
    const test = agreed?.name ?? (condition ? values.text(condition, FIRST_LANE) : '');
    const body = braced(this.statements(node.body));
    if (!agreed && node.kind === 'while') return [`while ${test} ${body}`];
    if (!agreed && start.length <= 1 && step.length <= 1)
      return [`for (${start[0] ?? ';'} ${test}; ${(step[0] ?? '').replace(/;$/, '')}) ${body}`];
    const trip = [...(agreed?.lines ?? []), ...(test ? [`if (!(${test})) { break; }`] : []), body];
    return [braced([...start, `loop ${braced(step.length > 0 ? [...trip, `continuing ${braced(step)}`] : trip)}`])];
  }

  /** WGSL allows no `return` in a `continuing`. */
  private withoutRestart(write: () => string[]): string[] {
    const before = this.mayRestart;
    this.mayRestart = false;
    const lines = write();
    this.mayRestart = before;
    return lines;
  }

  private orLaneByLane(node: Statement, write: () => string[]): string[] {
    const before = { mayRestart: this.mayRestart, mayDiverge: this.mayDiverge, calls: new Set(this.calls) };
    try {
      return write();
    } catch (error) {
      if (!(error instanceof LanesPart) || jumpsOutOf(node).size > 0) throw error;
      [this.mayRestart, this.mayDiverge] = [before.mayRestart, before.mayDiverge];
      for (const callee of this.calls) if (!before.calls.has(callee)) this.calls.delete(callee);
      return this.copies(node);
    }
  }

  /** Makes a statement's calls of helpers with loops or stores first, each for all lanes at once. */
  private withCalls(root: Node, write: () => string[]): string[] {
    const { kernel, hasLoop, hasWrite } = this.merging;
    const { effects } = kernel.flow;
    const whole =
      root.kind === 'call-statement'
        ? root.call
        : root.kind === 'let' || root.kind === 'var'
          ? root.initializer
          : undefined;
    const lines: string[] = [];
    const made: Call[] = [];
    const visit = (node: Node): void => {
      // What follows && or || is not worked out in every lane.
      if (node.kind === 'binary' && (node.operator === '&&' || node.operator === '||')) visit(node.left);
      else forEachChild(node, visit);
      const callee = kernel.calleeOf(node);
      if (node.kind !== 'call' || !callee || !(hasLoop(callee.body) || hasWrite(callee.body))) return;
      const call = this.mergedCall(node, callee);
      if (call.length > 0) made.push(node);
      lines.push(...call);
    };
    // Calls may move ahead of the rest only where none but the last can change anything.
    const parts: Node[] = [];
    forEachChild(whole?.kind === 'call' ? whole : root, (child) => parts.push(child));
    if ([...parts, ...(root.kind === 'call' ? [root] : [])].every((part) => effects.isPure(part as Expression)))
      visit(root);
    lines.push(...write());
    for (const call of made) this.values.results.delete(call);
    return lines;
  }

  private mergedCall(call: Call, fn: FunctionDeclaration): string[] {
    const { merging, values } = this;
    const id = call.arguments.find((argument) => values.isId(argument));
    const argumentAxes = call.arguments.map((argument): Argument => (argument === id ? 'id' : values.of(argument)));
    const axes = values.of(call);
    // Two pointers into one buffer may not be passed together.
    const pointsIntoMemory = (argument: Expression, index: number): boolean => {
      const type = merging.kernel.analysis.typeOf(argument);
      return type.kind === 'pointer' && type.space !== 'function' && argumentAxes[index] !== 0;
    };
    const callee =
      axes && !call.arguments.some(pointsIntoMemory) && merging.callee(fn, argumentAxes, axes, this.mayRestart);
    if (!callee) return [];
    const given = call.arguments.map((argument, index) =>
      argument === id ? values.idNames().flat().join(', ') : this.listOf(argument, argumentAxes[index] as Axes),
    );
    const name = merging.temporary(`${fn.name.text}_results`, call);
    const text = `${callee.name}(${given.join().length > 100 ? `\n${given.join(',\n')},\n` : given.join(', ')});`;
    values.results.set(call, { name, axes });
    this.calls.add(callee);
    return [
      fn.returnType ? `let ${name} = ${text}` : text,
      ...(callee.mayDiverge ? [`if (${merging.diverged}) { ${this.leaving()} }`] : []),
    ];
  }
}
