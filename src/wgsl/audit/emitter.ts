import { concrete } from '../semantics/types.js';
import {
  type Call,
  childrenOf,
  type Expression,
  type FunctionDeclaration,
  type Node,
  type Statement,
} from '../syntax/tree.js';
import { type AccessContext, Accesses } from './accesses.js';
import { surelyWrites } from './sure-writes.js';
import { textureLoad, textureStore } from './textures.js';

/** Indexes are written out up to three times, and so are those within them. */
const MAX_CHARACTERS = 2 ** 23;

export class TooLong extends Error {}

export interface EmitterOptions extends Omit<AccessContext, 'emit'> {
  /** The calls of `atomicLoad` and `atomicStore` that can race as plain accesses do. */
  racyAtomics: ReadonlySet<Call>;
}

/** Writes a function's body out again, with every access to memory instrumented. */
export class Emitter {
  private readonly context: AccessContext;
  private readonly accesses: Accesses;
  private readonly racyAtomics: ReadonlySet<Call>;
  private ending = '';

  constructor({ racyAtomics, ...parts }: EmitterOptions) {
    this.context = { ...parts, emit: (expression) => this.emit(expression) };
    this.accesses = new Accesses(this.context);
    this.racyAtomics = racyAtomics;
  }

  /** An entry point reports what it has found, at each of its ends. */
  statementsOf({ body }: FunctionDeclaration, isEntryPoint: boolean): string {
    this.ending = isEntryPoint ? 'wgtune_end();' : '';
    return [...body.statements.map((statement) => this.statement(statement)), this.ending].join('\n');
  }

  private emit(node: Node): string {
    const text = this.rewritten(node) ?? this.withChildren(node, (child) => this.emit(child));
    if (text.length > MAX_CHARACTERS) throw new TooLong();
    return text;
  }

  private rewritten(node: Node): string | undefined {
    const { analysis } = this.context;
    switch (node.kind) {
      case 'attribute':
      case 'const':
      case 'const-assert':
      case 'unparsed':
        return analysis.textOf(node);
      case 'block':
        return this.withChildren(node, (child) =>
          child.kind === 'attribute' ? this.emit(child) : this.statement(child as Statement),
        );
      case 'assignment':
      case 'increment':
        return this.withChildren(node, (child) =>
          child === node.target ? this.accesses.written(node.target) : this.emit(child),
        );
      case 'call':
        return this.call(node);
      case 'identifier':
      case 'index':
      case 'member':
      case 'parenthesized':
      case 'unary':
        return this.accesses.isAccess(node) ? this.accesses.read(node) : undefined;
      default:
        return undefined;
    }
  }

  /** One that stands in a block, and so may become several. Those in the head of a `for` may not. */
  private statement(statement: Statement): string {
    return this.expanded(statement) ?? this.emit(statement);
  }

  private expanded(statement: Statement): string | undefined {
    const { accesses, context } = this;
    switch (statement.kind) {
      case 'assignment': {
        const { target, operator, value } = statement;
        return accesses.assignment(target, (held) =>
          operator ? `${held()} ${operator} (${this.emit(value)})` : this.emit(value),
        );
      }
      case 'increment':
        return accesses.assignment(statement.target, (held) => `${held()} ${statement.operator[0]} 1`);
      case 'return':
        return this.ending ? `{ ${this.ending} return; }` : undefined;
      case 'let': {
        const { initializer } = statement;
        const isPointer = initializer && context.analysis.typeOfDeclared(statement).kind === 'pointer';
        return isPointer ? accesses.pointerDeclaration(statement, initializer) : undefined;
      }
      case 'call-statement': {
        const { call } = statement;
        const [pointer, value] = call.arguments as [Expression, Expression];
        const builtin = context.effects.builtinOf(call);
        if (builtin === 'textureStore') return textureStore(call, context);
        const isRacy = builtin === 'atomicStore' && this.racyAtomics.has(call);
        return isRacy ? accesses.atomicStore(pointer, () => this.emit(value)) : undefined;
      }
      default:
        return undefined;
    }
  }

  private call(call: Call): string {
    const { analysis, effects, helpers, watched, sites } = this.context;
    const builtin = effects.builtinOf(call) ?? '';
    if (builtin === 'atomicLoad')
      return this.accesses.atomicLoad(call.arguments[0] as Expression, this.racyAtomics.has(call));
    if (effects.isUpdate(call)) {
      const [pointer, operand] = call.arguments as [Expression, Expression];
      return `${builtin}(${this.accesses.atomicUpdate(pointer, () => this.emit(operand))})`;
    }
    if (builtin === 'textureLoad') return textureLoad(call, this.context);
    if (builtin.endsWith('Barrier') && watched.size > 0) return `${helpers.barrier(builtin)}()`;
    if (/^subgroupMatrix(?:Load|Store)$/.test(builtin))
      sites.noteGap('the loads and stores of subgroup matrices', call.start);
    const given = call.arguments.map((_, position) => this.argument(call, position));
    const text = `${analysis.textOf(call.callee)}(${given.join(', ')})`;
    const isCounted = builtin === 'workgroupUniformLoad' && watched.size > 0;
    return isCounted ? `${helpers.afterBarrier(concrete(analysis.typeOf(call)))}(${text})` : text;
  }

  private argument(call: Call, position: number): string {
    const { analysis, effects } = this.context;
    const argument = call.arguments[position] as Expression;
    if (analysis.typeOf(argument).kind !== 'pointer') return this.emit(argument);
    const builtin = effects.builtinOf(call);
    if (builtin && builtin !== 'workgroupUniformLoad')
      return effects.hasEffect(call) ? this.accesses.written(argument) : this.emit(argument);
    const isWritten = surelyWrites(analysis, effects, call, position);
    return isWritten ? this.accesses.written(argument) : this.accesses.passed(argument);
  }

  private withChildren(node: Node, emit: (child: Node) => string): string {
    const { text } = this.context.analysis.module;
    let [result, from] = ['', node.start];
    for (const child of childrenOf(node)) {
      result += text.slice(from, child.start) + emit(child);
      from = child.end;
    }
    return result + text.slice(from, node.end);
  }
}
