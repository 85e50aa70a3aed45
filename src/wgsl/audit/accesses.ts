import { sum } from '../../util/collections.js';
import type { Analysis } from '../semantics/analyse.js';
import type { Declared } from '../semantics/scopes.js';
import { concrete, spell, type Type } from '../semantics/types.js';
import type { Expression, Index, MemberAccess, ValueDeclaration } from '../syntax/tree.js';
import { baseOf, type Effects } from './effects.js';
import { ACCESS } from './prelude.js';
import type { Ranges } from './ranges.js';
import type { Sites } from './sites.js';
import { elementsOf, hasHelpers, scalarCount, type TypedHelpers } from './typed-helpers.js';
import { watching } from './watching.js';

/** An access to memory, as it is written out. */
interface Path {
  text: string;
  /** The terms whose sum is its place in its variable. Undefined where they cannot be worked out a second time. */
  location: string[] | undefined;
  /** Tests that say whether its value is to be changed, as one from past the end. */
  checks: string[];
}

interface Use {
  /** With `passed`, its address goes to a function that may or may not use it. */
  access: 'read' | 'write' | 'address' | 'passed';
  /** The whole access, for its line and its variable. */
  whole: Expression;
  /** Takes `let` statements that must come first, where the statement leaves room for them. */
  hoisted?: string[];
}

export interface AccessContext {
  analysis: Analysis;
  effects: Effects;
  ranges: Ranges;
  sites: Sites;
  helpers: TypedHelpers;
  /** The variables on which races are sought, each with its number. */
  watched: ReadonlyMap<Declared, number>;
  /** Writes any expression out, instrumented. */
  emit(expression: Expression): string;
}

function stored(type: Type): Type {
  return type.kind === 'pointer' || type.kind === 'reference' ? type.store : type;
}

/** Writes reads and writes out with their bounds checked, and with their races watched. */
export class Accesses {
  /** A `let` that holds a pointer is written out anew at each use, with the variable and indexes that it had. */
  private readonly pointers = new Map<Declared, Expression>();
  private readonly keptAs = new Map<Expression, string>();
  private names = 0;

  constructor(private readonly context: AccessContext) {}

  /** False for a swizzle of several components, which is a value made from an access. */
  isAccess(expression: Expression): boolean {
    if (expression.kind !== 'member') return expression.kind === 'identifier' || baseOf(expression) !== undefined;
    return this.storedIn(expression.base).kind !== 'vector' || expression.member.text.length === 1;
  }

  read(whole: Expression): string {
    const type = this.context.analysis.typeOf(whole);
    if (type.kind === 'pointer') return this.path(whole, { access: 'address', whole }).text;
    const path = this.path(whole, { access: 'read', whole });
    return this.checked(this.watchedAs(ACCESS.read, path.text, path.text, whole, path), concrete(type), path);
  }

  /** For a write that stays as it is, but for its indexes. */
  written(whole: Expression): string {
    return this.path(whole, { access: 'write', whole }).text;
  }

  /** For a pointer that a function may leave unused. Where it is past the end, the audit's runs aim it at other elements. */
  passed(pointer: Expression): string {
    return this.path(pointer, { access: 'passed', whole: pointer }).text;
  }

  /** A block that assigns `value(what the target holds)`, or nothing where races on the target are not watched. */
  assignment(target: Expression, value: (held: () => string) => string): string | undefined {
    if (!this.isWatched(target) || !this.isAccess(target)) return undefined;
    const hoisted: string[] = [];
    const path = this.path(target, { access: 'write', whole: target, hoisted });
    const held = (): string => this.watchedAs(ACCESS.read, path.text, path.text, target, path);
    return `{ ${hoisted.join(' ')} ${path.text} = ${this.watchedAs(ACCESS.write, value(held), path.text, target, path)}; }`;
  }

  atomicLoad(pointer: Expression, isRacy: boolean): string {
    const path = this.path(pointer, { access: 'read', whole: pointer });
    const load = `atomicLoad(${path.text})`;
    const kind = this.isUpdated(pointer) ? ACCESS.readOfUpdated : isRacy ? ACCESS.atomicRead : undefined;
    const value = kind === undefined ? load : this.watchedAs(kind, load, '0', pointer, path);
    return this.checked(value, this.valueType(pointer), path);
  }

  /** The two arguments of an atomic such as `atomicAdd`. */
  atomicUpdate(pointer: Expression, operand: () => string): string {
    const path = this.path(pointer, { access: 'write', whole: pointer });
    const value = operand();
    const before = `atomicLoad(${path.text})`;
    return `${path.text}, ${this.isUpdated(pointer) ? this.watchedAs(ACCESS.update, value, before, pointer, path) : value}`;
  }

  atomicStore(pointer: Expression, value: () => string): string {
    const hoisted: string[] = [];
    const path = this.path(pointer, { access: 'write', whole: pointer, hoisted });
    const watched = this.watchedAs(ACCESS.atomicWrite, value(), `atomicLoad(${path.text})`, pointer, path);
    return `{ ${hoisted.join(' ')} atomicStore(${path.text}, ${watched}); }`;
  }

  /** Taking an address past the end does no harm, so its checks wait for its uses. */
  pointerDeclaration(declared: ValueDeclaration, initializer: Expression): string {
    const hoisted: string[] = [];
    const { text } = this.path(initializer, { access: 'address', whole: initializer, hoisted });
    this.pointers.set(declared, initializer);
    return `${hoisted.join(' ')} let ${declared.name.text} = ${text};`;
  }

  private isWatched(expression: Expression): boolean {
    const root = this.context.effects.rootOf(expression);
    return !!root && this.context.watched.has(root);
  }

  private isUpdated(pointer: Expression): boolean {
    const root = this.context.effects.rootOf(pointer);
    return !!root && this.context.effects.updated.has(root);
  }

  private storedIn(expression: Expression): Type {
    return stored(this.context.analysis.typeOf(expression));
  }

  private valueType(expression: Expression): Type {
    const type = concrete(this.storedIn(expression));
    return type.kind === 'atomic' ? type.element : type;
  }

  private checked(value: string, type: Type, { checks }: Path): string {
    return checks.length > 0 ? `${this.context.helpers.changed(type)}(${value}, ${checks.join(' | ')})` : value;
  }

  private watchedAs(kind: number, value: string, before: string, whole: Expression, { location }: Path): string {
    return watching(this.context, { kind, whole, type: this.valueType(whole), value, before, location });
  }

  private path(expression: Expression, use: Use): Path {
    switch (expression.kind) {
      case 'identifier': {
        const declared = this.context.analysis.declarationOf(expression);
        const pointer = declared && this.pointers.get(declared);
        if (!pointer) return { text: this.rootName(expression, use), location: [], checks: [] };
        const path = this.path(pointer, use);
        return { ...path, text: `(${path.text})` };
      }
      case 'index':
        return this.indexed(expression, use);
      case 'member':
        return this.member(expression, use);
      default: {
        const base = baseOf(expression);
        if (!base) return { text: this.context.emit(expression), location: undefined, checks: [] };
        const path = this.isAccess(base) ? this.path(base, use) : this.value(base);
        return { ...path, text: expression.kind === 'unary' ? `${expression.operator}${path.text}` : `(${path.text})` };
      }
    }
  }

  /** A pointer's variable gets a second name, since its own may be hidden where the pointer is used. */
  private rootName(root: Expression, { access, hoisted }: Use): string {
    const { analysis } = this.context;
    const text = this.keptAs.get(root) ?? analysis.textOf(root);
    if (access !== 'address' || !hoisted || this.keptAs.has(root)) return text;
    const [name, isPointer] = [`wgtune_at${this.names++}`, analysis.typeOf(root).kind === 'pointer'];
    hoisted.push(`let ${name} = ${isPointer ? '' : '&'}${text};`);
    this.keptAs.set(root, isPointer ? name : `(*${name})`);
    return text;
  }

  private value(expression: Expression): Path {
    return { text: this.context.emit(expression), location: undefined, checks: [] };
  }

  private member({ base, member }: MemberAccess, use: Use): Path {
    const path = this.isAccess(base) ? this.path(base, use) : this.value(base);
    const type = this.storedIn(base);
    const members = type.kind === 'struct' ? type.members : [];
    const before = members.slice(
      0,
      members.findIndex(({ name }) => name === member.text),
    );
    const offset =
      type.kind === 'struct' ? sum(before.map((each) => scalarCount(each.type))) : 'xyzwrgba'.indexOf(member.text) % 4;
    const isKnown = offset >= 0 && member.text.length > 0 && (type.kind === 'struct' || member.text.length === 1);
    const location = isKnown && path.location ? [...path.location, `${offset}u`] : undefined;
    return { ...path, text: `${path.text}.${member.text}`, location };
  }

  private indexed({ base, index }: Index, use: Use): Path {
    const { analysis, effects } = this.context;
    const path = this.isAccess(base) ? this.path(base, use) : this.value(base);
    const { checks } = path;
    let text = this.keptAs.get(index) ?? this.context.emit(index);
    let isRepeatable = this.keptAs.has(index) || effects.isPure(index);
    const check = this.checkOf(base, index, path.text, use);
    // Where the value cannot be changed, another element's stands in for it.
    if (check && use.access === 'read' && isRepeatable && hasHelpers(this.valueType(use.whole))) {
      checks.push(`wgtune_isChanged(${check(text)})`);
      text = `wgtune_clamped(${check(text)})`;
    } else if (check) text = `${use.access === 'write' ? 'wgtune_index' : 'wgtune_redirected'}(${check(text)})`;
    const isKept = use.access === 'address' ? !this.keptAs.has(index) : check || analysis.stageOf(index) === 'runtime';
    if (use.hoisted && isKept) {
      const name = `wgtune_at${this.names++}`;
      use.hoisted.push(`let ${name} = ${text};`);
      if (use.access === 'address') this.keptAs.set(index, name);
      [text, isRepeatable] = [name, true];
    }
    const row = elementsOf(this.storedIn(base));
    const stride = row ? scalarCount(row.element) : Number.NaN;
    const location =
      isRepeatable && stride > 0 && path.location ? [...path.location, `u32(${text}) * ${stride}u`] : undefined;
    return { text: `${path.text}[${text}]`, location, checks };
  }

  /** Gives the arguments of an index's check, unless it needs none. */
  private checkOf(
    base: Expression,
    index: Expression,
    baseText: string,
    use: Use,
  ): ((index: string) => string) | undefined {
    const { analysis, effects, ranges, sites } = this.context;
    const type = this.storedIn(base);
    const count = elementsOf(type)?.count;
    const isRuntimeSized = type.kind === 'array' && type.count === 'runtime';
    if (use.access === 'address') return undefined;
    if (count === undefined && !isRuntimeSized) return sites.noteUnchecked(use.whole);
    if (count !== undefined && (analysis.stageOf(index) !== 'runtime' || ranges.isBelow(index, count)))
      return undefined;
    const variable = effects.rootOf(use.whole)?.name.text ?? analysis.textOf(base);
    const site = sites.forBounds(use.whole, {
      variable,
      access: use.access === 'write' ? 'write' : 'read',
      isPassed: use.access === 'passed',
      isSigned: spell(analysis.typeOf(index)) === 'i32',
    });
    const pointer = analysis.typeOf(base).kind === 'pointer' ? baseText : `&${baseText}`;
    const length = isRuntimeSized ? `arrayLength(${pointer})` : `${count}u`;
    return site === undefined ? undefined : (text) => `${site}u, u32(${text}), ${length}`;
  }
}
