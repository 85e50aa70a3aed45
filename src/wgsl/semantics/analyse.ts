import { cached, onceEach } from '../../util/collections.js';
import {
  type Call,
  type Expression,
  type Identifier,
  type Module,
  type StructDeclaration,
  type ValueDeclaration,
  walk,
} from '../syntax/tree.js';
import { BUILTINS } from './builtin-types.js';
import { attempt, evaluate } from './evaluator.js';
import { binaryType, indexType, literalType, memberType, unaryType } from './operator-types.js';
import { defaultAccess, inferredType, predeclaredType } from './predeclared.js';
import { type Declared, resolveNames } from './scopes.js';
import { type ArrayType, concrete, loaded, type Type, UNKNOWN, VOID, withinTypeDepth } from './types.js';
import { convert, type Value, ValueBudget } from './values.js';

/** When an expression's value is known: as the module is compiled, as the pipeline is made, or only as it runs. */
export type Stage = 'const' | 'override' | 'runtime';

interface Typed {
  type: Type;
  stage: Stage;
}

interface Meaning extends Typed {
  value?: Value;
}

/** The names, types and constant values of a module. Each answer is worked out once, when asked for, and none throws. */
export const analyse = onceEach((module: Module) => new Analysis(module));

export class Analysis {
  private names: Map<Identifier, Declared> | undefined;
  private readonly typed = new Map<Expression, Typed>();
  private readonly values = new Map<Expression, Value | undefined>();
  private readonly meanings = new Map<Declared, Meaning>();
  private readonly budget: ValueBudget;

  constructor(readonly module: Module) {
    this.budget = new ValueBudget(module.text.length);
  }

  /** Undefined for what WGSL predeclares, and for a name that nothing declares. */
  declarationOf(identifier: Identifier): Declared | undefined {
    this.names ??= resolveNames(this.module);
    return this.names.get(identifier);
  }

  isBuiltin(identifier: Identifier): boolean {
    return !this.declarationOf(identifier);
  }

  isAtModuleScope(declared: Declared): boolean {
    return this.module.declarations.get(declared.name.text) === declared;
  }

  /** Its own type, before its surroundings load or convert it: a variable is a reference, and `1` is abstract. */
  typeOf(expression: Expression): Type {
    return this.typing(expression).type;
  }

  stageOf(expression: Expression): Stage {
    return this.typing(expression).stage;
  }

  /** The type that a type's name, such as `array<T, 4>`, stands for. */
  typeNamed(expression: Expression): Type {
    if (expression.kind === 'parenthesized') return this.typeNamed(expression.inner);
    if (expression.kind !== 'identifier') return UNKNOWN;
    const declared = this.declarationOf(expression);
    if (declared?.kind === 'alias' || declared?.kind === 'struct') return this.typeOfDeclared(declared);
    return (
      (declared ? undefined : predeclaredType(expression, this)) ?? { kind: 'unknown', text: this.textOf(expression) }
    );
  }

  /** A variable's reference type, a value's or parameter's type, the type that is declared, or a function's result. */
  typeOfDeclared(declared: Declared): Type {
    return this.meaningOf(declared).type;
  }

  /** The value of a constant expression, in the scalars of its `typeOf`. An override counts with its initializer. */
  valueOf(expression: Expression): Value | undefined {
    if (!this.values.has(expression))
      this.values.set(
        expression,
        this.stageOf(expression) === 'runtime' ? undefined : evaluate(expression, this, this.budget),
      );
    return this.values.get(expression);
  }

  /** A constant integer or float, as a JavaScript number. */
  numberOf(expression: Expression): number | undefined {
    const value = this.valueOf(expression);
    return typeof value === 'bigint' || typeof value === 'number' ? Number(value) : undefined;
  }

  valueNamed(identifier: Identifier): Value | undefined {
    const declared = this.declarationOf(identifier);
    return declared && this.meaningOf(declared).value;
  }

  countOf(expression: Expression): Pick<ArrayType, 'count' | 'countText'> {
    const count = this.numberOf(expression);
    const countText = this.textOf(expression);
    if (count === undefined || !Number.isSafeInteger(count) || count < 1) return { count: 'unknown', countText };
    return this.stageOf(expression) === 'override' ? { count, countText } : { count };
  }

  textOf({ start, end }: { start: number; end: number }): string {
    return this.module.text.slice(start, end);
  }

  private typing(expression: Expression): Typed {
    return cached(this.typed, expression, () => {
      const { type, stage } = this.ownTyping(expression);
      // Only a constant expression can be abstract: in `1 << shift` the 1 is an i32.
      return { type: stage === 'const' || type.kind === 'reference' ? type : concrete(type), stage };
    });
  }

  private ownTyping(expression: Expression): Typed {
    switch (expression.kind) {
      case 'literal':
        return { type: literalType(expression.text), stage: 'const' };
      case 'identifier': {
        const declared = this.declarationOf(expression);
        const isValue = declared && declared.kind !== 'fn' && declared.kind !== 'alias' && declared.kind !== 'struct';
        return isValue ? this.meaningOf(declared) : { type: UNKNOWN, stage: 'runtime' };
      }
      case 'parenthesized':
        return this.typing(expression.inner);
      case 'unary': {
        const { type, stage } = this.typing(expression.operand);
        return { type: unaryType(expression.operator, type), stage };
      }
      case 'binary': {
        const [left, right] = [this.typing(expression.left), this.typing(expression.right)];
        const type = binaryType(expression.operator, loaded(left.type), loaded(right.type));
        return { type, stage: latest([left, right]) };
      }
      case 'index': {
        const base = this.typing(expression.base);
        return { type: indexType(base.type), stage: latest([base, this.typing(expression.index)]) };
      }
      case 'member': {
        const { type, stage } = this.typing(expression.base);
        return { type: memberType(type, expression.member.text), stage };
      }
      case 'call':
        return this.callTyping(expression);
      case 'unparsed':
        return { type: UNKNOWN, stage: 'runtime' };
    }
  }

  private callTyping({ callee, arguments: given }: Call): Typed {
    const declared = this.declarationOf(callee);
    if (declared?.kind === 'fn') return this.meaningOf(declared);
    const operands = given.map((argument) => this.typing(argument));
    const types = operands.map(({ type }) => loaded(type));
    const builtin = declared ? undefined : BUILTINS.get(callee.name);
    if (builtin) {
      const [template] = callee.templateArguments;
      const type = builtin.resultOf(types, template ? this.typeNamed(template) : UNKNOWN);
      return { type, stage: builtin.isConstant ? latest(operands) : 'runtime' };
    }
    const named = this.typeNamed(callee);
    if (named.kind !== 'unknown') return { type: named, stage: latest(operands) };
    // An unknown callee may be a function, whose name is no type.
    const inferred = declared ? named : inferredType(callee, types);
    return { type: inferred ?? UNKNOWN, stage: inferred ? latest(operands) : 'runtime' };
  }

  /** Declarations may depend on one another in chains of any length, so this keeps a stack of its own. */
  private meaningOf(wanted: Declared): Meaning {
    const known = this.meanings.get(wanted);
    if (known) return known;
    const pending = [{ declared: wanted, isReady: false }];
    for (let top = pending.pop(); top; top = pending.pop()) {
      const { declared, isReady } = top;
      if (isReady) this.meanings.set(declared, this.ownMeaning(declared));
      if (this.meanings.has(declared)) continue;
      // This is what a declaration that depends on itself finds.
      this.meanings.set(declared, { type: UNKNOWN, stage: 'runtime' });
      pending.push({ declared, isReady: true });
      const head = declared.kind === 'fn' ? declared.returnType : declared;
      if (!head) continue;
      walk(head, (node) => {
        const needed = node.kind === 'identifier' && this.declarationOf(node);
        if (needed && !this.meanings.has(needed)) pending.push({ declared: needed, isReady: false });
      });
    }
    return this.meanings.get(wanted) as Meaning;
  }

  private ownMeaning(declared: Declared): Meaning {
    switch (declared.kind) {
      case 'fn':
        return { type: declared.returnType ? this.typeNamed(declared.returnType) : VOID, stage: 'runtime' };
      case 'struct':
        return { type: this.structType(declared), stage: 'const' };
      case 'alias':
      case 'parameter':
        return { type: this.typeNamed(declared.type), stage: 'runtime' };
      default:
        return this.valueMeaning(declared);
    }
  }

  private structType(declaration: StructDeclaration): Type {
    const name = declaration.name.text;
    const parsed = declaration.members.filter((member) => member.kind === 'struct-member');
    if (parsed.length < declaration.members.length) return { kind: 'unknown', text: name };
    const members = parsed.map((member) => ({
      name: member.name.text,
      type: this.typeNamed(member.type),
      declaration: member,
    }));
    return withinTypeDepth({ kind: 'struct', name, members, declaration });
  }

  private valueMeaning(declared: ValueDeclaration): Meaning {
    const { kind, initializer, qualifiers } = declared;
    const given = declared.type ? this.typeNamed(declared.type) : initializer ? this.typeOf(initializer) : UNKNOWN;
    const type = kind === 'const' ? loaded(given) : concrete(given);
    if (kind === 'let') return { type, stage: 'runtime' };
    if (kind === 'var') {
      const [space = this.isAtModuleScope(declared) ? 'handle' : 'function', access = defaultAccess(space)] =
        qualifiers;
      const store = type.kind === 'pointer' ? UNKNOWN : type;
      return { type: { kind: 'reference', space, access, store }, stage: 'runtime' };
    }
    const value = initializer && this.budget.take(type) ? this.valueOf(initializer) : undefined;
    return { type, stage: kind, value: value === undefined ? undefined : attempt(() => convert(value, type)) };
  }
}

function latest(operands: readonly Typed[]): Stage {
  if (operands.some(({ stage }) => stage === 'runtime')) return 'runtime';
  return operands.some(({ stage }) => stage === 'override') ? 'override' : 'const';
}
