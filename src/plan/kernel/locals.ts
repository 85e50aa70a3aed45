import { bufferBytes, type Contents, type Source } from '../../data/contents.js';
import type { Slots } from '../../formula/operators.js';
import type { Expression } from '../../space/expression.js';
import type { Scope } from '../../space/scope.js';
import type { BufferSpec, ExpressionSpec } from '../../spec/job/buffer-spec.js';
import { cached } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import { type Layout, layoutOf } from '../../wgsl/reflect/layout.js';
import type { Module, ValueDeclaration } from '../../wgsl/syntax/tree.js';
import { bufferPointer, planContents } from '../buffers/buffers.js';
import { type BlobFiles, resolveFill } from '../buffers/fills.js';
import { packValue } from '../buffers/pack-value.js';
import { type PlacedLayout, withLayout } from '../buffers/variable-layouts.js';
import type { Dataset } from '../program.js';
import type { BufferReference } from './buffer-choice.js';
import type { OwnValue } from './dispatch-plan.js';

/** The names that a launch sees: its engine's, and the repetitions around it. */
export interface LaunchNames {
  scope: Scope;
  slots: Slots;
  repetitions: string[];
}

/** A variable, in the module that declares it. */
export interface Variable {
  module: Module;
  declaration: ValueDeclaration;
}

const LEVEL_NAME = 'level';

/** Gathers the data that belongs to one config: scratch memory, packed values and outputs that only it should give. */
export class Locals {
  readonly contents = new Map<string, Contents>();
  /** The slots that their sizes and values depend on. */
  readonly reads = new Set<number>();
  scratchBytes = 0;
  /** A value's name in the runner, by what it is: a buffer's name, and its bytes. */
  private readonly keys = new Map<string, string>();
  /** The same, by variable and buffer, for values that no repetition changes. */
  private readonly settled = new Map<ValueDeclaration, Map<string, string>>();
  private readonly scratchNames = new Map<string, string>();
  private readonly layouts = new Map<ValueDeclaration, Layout>();
  private readonly leaves = new Map<Scope, Map<string, Expression>>();

  constructor(
    private readonly buffers: Record<string, BufferSpec>,
    private readonly where: { scope: Scope; slots: Slots; blobs: BlobFiles },
  ) {}

  /** The name under which a runner finds the buffer behind a variable. */
  bind(reference: BufferReference, variable: Variable, launch: LaunchNames): string {
    const { name } = reference;
    const { value } = this.buffers[name] as BufferSpec;
    if (value === undefined) return this.allocate(reference, launch);
    return this.bindValue(name, { ...launch, value, pointer: bufferPointer(name, 'value') }, variable, launch.slots);
  }

  /** The same, for an entry of a dispatch's `values`. */
  bindOwn(own: OwnValue, variable: Variable, slots: Slots): string {
    return this.bindValue(undefined, own, variable, slots);
  }

  /** The same, for a buffer that is no value. Scratch memory is taken only once something uses it. */
  allocate({ name, level }: BufferReference, launch: Pick<LaunchNames, 'scope' | 'slots'>): string {
    const buffer = this.buffers[name] as BufferSpec;
    if (!buffer.scratch) return name;
    const index = level && this.levelIndex(name, level, launch);
    const key = level ? `${name}[${index ?? '?'}]` : name;
    if (this.contents.has(key)) return key;
    const where = { ...this.where, reads: this.reads };
    if (level) {
      where.scope = where.scope.child();
      where.scope.bind(LEVEL_NAME, 0);
      where.slots = [...where.slots, index ?? 0];
    }
    const { contents } = planContents(name, buffer, where);
    this.scratchBytes += bufferBytes(contents);
    this.scratchNames.set(key, name);
    this.contents.set(key, contents);
    return key;
  }

  layoutOf({ module, declaration }: Variable): Layout {
    return cached(this.layouts, declaration, () => layoutOf(module, declaration));
  }

  /** By their names in a runner. Scratch memory is filled by the types of the variables that it is bound to. */
  laidOut(variablesOf: (key: string) => PlacedLayout[]): Record<string, Contents> {
    const entries = [...this.contents].map(([key, contents]) => {
      const name = this.scratchNames.get(key);
      if (name === undefined) return [key, contents];
      return [key, withLayout(name, this.buffers[name] as BufferSpec, { contents }, () => variablesOf(key)).contents];
    });
    return Object.fromEntries(entries);
  }

  expectations(dataset: Dataset): Record<string, Source> {
    const perConfig = Object.entries(dataset).filter(([, { check }]) => check?.isPerConfig);
    const entries = perConfig.map(([bufferName, { contents }]) => {
      const context = {
        ...this.where,
        bufferName,
        type: contents.type,
        length: contents.length,
        texture: contents.texture,
      };
      return [bufferName, resolveFill(this.buffers[bufferName]?.expect, 'expect', context)];
    });
    return Object.fromEntries(entries);
  }

  /** Undefined while it waits on a device's limits. */
  private levelIndex(
    name: string,
    level: Expression,
    launch: Pick<LaunchNames, 'scope' | 'slots'>,
  ): number | undefined {
    const { scope, slots } = this.where;
    const levels = this.leaf(this.buffers[name]?.levels ?? 0, bufferPointer(name, 'levels'), scope);
    if (!launch.scope.canEvaluate(level) || !scope.canEvaluate(levels)) return undefined;
    const [index, count] = [level.number(launch.slots), levels.number(slots)];
    if (Number.isInteger(index) && index >= 0 && index < count) return index;
    throw level.fault(`it gives level ${index}, but ${quote(name)} has ${count} levels, counted from 0.`);
  }

  /**
   * A value is packed anew for a variable of another type, and for each repetition that it depends on.
   * `name` is its entry in `buffers`, if it has one.
   */
  private bindValue(name: string | undefined, given: OwnValue, variable: Variable, slots: Slots): string {
    const { value, pointer, scope, repetitions } = given;
    const { text: variableName } = variable.declaration.name;
    const settled = cached(this.settled, variable.declaration, () => new Map<string, string>());
    const use = JSON.stringify([pointer, repetitions]);
    const known = settled.get(use);
    if (known) return known;
    const layout = this.layoutOf(variable);
    const repetitionSlots = repetitions.map((_, depth) => this.where.slots.length + depth);
    let varies = false;
    const contents = packValue(value, layout, pointer, (spec, place) => {
      const expression = this.leaf(spec, place, scope);
      varies ||= repetitionSlots.some((slot) => expression.reads.has(slot));
      return scope.canEvaluate(expression) ? expression.number(slots) : undefined;
    });
    const identity = JSON.stringify([name ?? [variableName], contents.source]);
    const isFirst = name !== undefined && !this.contents.has(name);
    const key = this.keys.get(identity) ?? (isFirst ? name : `${name ?? variableName}#${this.keys.size}`);
    this.keys.set(identity, key);
    this.contents.set(key, contents);
    if (!varies) settled.set(use, key);
    return key;
  }

  private leaf(spec: ExpressionSpec, pointer: string, scope: Scope): Expression {
    const compiled = cached(this.leaves, scope, () => new Map<string, Expression>());
    const known = compiled.get(pointer);
    if (known?.text === String(spec)) return known;
    const expression = scope.compile(spec, pointer);
    for (const slot of expression.reads) this.reads.add(slot);
    compiled.set(pointer, expression);
    return expression;
  }
}
