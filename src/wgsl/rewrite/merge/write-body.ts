import type { Block, For, If, Node, Statement, Switch, While } from '../../syntax/tree.js';
import { jumpsOutOf, negation } from '../jumps.js';
import { braced, commentsIn, insideOf } from '../text/render.js';
import type { LaneValues } from './lane-values.js';
import { FIRST_LANE } from './lanes.js';
import { LanesPart, type Merging, type Progress } from './merging.js';
import { StatementWriter } from './write-statement.js';

/**
 * Writes a function's statements for all lanes at once. Every lane is active in every statement that it writes, so none
 * reads or does what its invocation would not. Where a branch differs between lanes, there are three ways on:
 * - Until memory is written, the lanes can start again one by one. The code tests that they agree, and goes on as one.
 * - A branch that no jump leaves has two forms: one for when all lanes take it, and a copy for each lane.
 * - Anything else is copied for each lane.
 */
export class BodyWriter {
  private readonly plain: StatementWriter;
  private loopDepth = 0;

  constructor(
    private readonly merging: Merging,
    private readonly values: LaneValues,
    private readonly progress: Progress,
    resultType: string | undefined,
  ) {
    this.plain = new StatementWriter(merging, values, progress, resultType);
  }

  /** `isLast` says that the function ends with this block. */
  statements(block: Block, isLast = false): string[] {
    const { module } = this.merging.kernel;
    let offset = insideOf(block).start;
    const lines = block.statements.flatMap((statement) => {
      const comments = commentsIn(module, offset, statement.start);
      const written = this.statement(statement, isLast && statement === block.statements.at(-1));
      offset = statement.end;
      this.progress.mayRestart &&= !this.merging.hasWrite(statement);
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
      default:
        return this.plain.write(node);
    }
  }

  private branch(node: If, isLast: boolean): string[] {
    const { values, merging } = this;
    const { condition, body, otherwise } = node;
    const together = (test: string): string[] => {
      const before = this.progress.mayRestart && !merging.hasWrite(condition);
      const [taken = [], other] = [body, otherwise ?? []].flat().map((part) => {
        this.progress.mayRestart = before;
        return part.kind === 'block' ? this.statements(part, isLast) : this.statement(part, isLast);
      });
      const isChain = otherwise?.kind === 'if' && other?.length === 1;
      return [`if ${test} ${braced(taken)}${other ? ` else ${isChain ? other.join('') : braced(other)}` : ''}`];
    };
    if (!values.of(condition)) return together(values.text(condition, FIRST_LANE));
    const isLeft = jumpsOutOf(node).size > 0;
    const isGuard = this.loopDepth === 0 && (merging.hasLoop(node) || (isLast && !otherwise));
    if ((isLeft || isGuard) && this.progress.mayRestart && !merging.hasWrite(condition)) {
      const { lines, name } = this.plain.agreeing(condition);
      return [...lines, ...together(`(${name})`)];
    }
    if (isLeft) throw new LanesPart();
    const shares = (part: Node | undefined): boolean => !!part && (merging.hasLoop(part) || merging.hasLoad(part));
    if (!merging.kernel.flow.effects.isPure(condition) || !(shares(body) || shares(otherwise)))
      return this.plain.copies(node);
    const isOtherwise =
      !!otherwise && (!shares(body) || (shares(otherwise) && otherwise.end - otherwise.start > body.end - body.start));
    const tests = merging.lanes.along(values.of(condition)).map((lane) => {
      const text = values.text(condition, lane);
      return isOtherwise ? negation(condition, text) : condition.kind === 'parenthesized' ? text : `(${text})`;
    });
    const copies = ['// The lanes may not all go this way.', ...this.plain.copies(node)];
    const part = isOtherwise ? (otherwise as If | Block) : body;
    const merged = part.kind === 'block' ? this.statements(part) : this.statement(part);
    return [`if (${tests.join(' && ')}) ${braced(merged)} else ${braced(copies)}`];
  }

  private switchOf(node: Switch): string[] {
    if (this.values.of(node.selector)) throw new LanesPart();
    const before = this.progress.mayRestart;
    const clauses = node.clauses.map(({ start, body }) => {
      this.progress.mayRestart = before;
      return this.merging.kernel.text.slice(start, body.start) + braced(this.statements(body));
    });
    return [`switch ${this.values.text(node.selector, FIRST_LANE)} ${braced(clauses)}`];
  }

  private loop(node: Extract<Statement, { kind: 'for' | 'while' | 'loop' }>): string[] {
    // A later trip comes after this one's writes.
    this.progress.mayRestart &&= !this.merging.hasWrite(node);
    this.loopDepth++;
    try {
      const lines = node.kind === 'loop' ? [`loop ${braced(this.statements(node.body))}`] : this.testedLoop(node);
      return this.loopDepth > 1 ? lines : ['// All lanes loop together.', ...lines];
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
    if (differs && !this.progress.mayRestart) throw new LanesPart();
    const agreed = differs ? this.plain.agreeing(condition) : undefined;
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
    const before = this.progress.mayRestart;
    this.progress.mayRestart = false;
    const lines = write();
    this.progress.mayRestart = before;
    return lines;
  }

  private orLaneByLane(node: Statement, write: () => string[]): string[] {
    const before = { ...this.progress };
    try {
      return write();
    } catch (error) {
      if (!(error instanceof LanesPart) || jumpsOutOf(node).size > 0) throw error;
      Object.assign(this.progress, before);
      return this.laneByLane(node);
    }
  }

  private laneByLane(node: Statement): string[] {
    const copies = this.plain.copies(node);
    return copies.length > 1 ? ['// The lanes part here, so each goes by itself.', ...copies] : copies;
  }
}
