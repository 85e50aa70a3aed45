import { bufferBytes, type Contents, type Source } from '../data/contents.js';
import type { BufferSpec, ExpressionSpec } from '../job/buffer-spec.js';
import type { Expression } from '../space/expression.js';
import type { Slots } from '../space/operators.js';
import type { Scope } from '../space/scope.js';
import { type Layout, layoutOf } from '../wgsl/layout.js';
import type { Declaration, Outline } from '../wgsl/outline.js';
import { bufferPointer, planContents } from './buffers.js';
import { type BlobFiles, resolveFill } from './fills.js';
import { packValue } from './pack-value.js';
import type { Dataset } from './program.js';

/** The names that a launch sees: its engine's, and in a repeated dispatch the repetition. */
export interface LaunchNames {
  scope: Scope;
  slots: Slots;
  repetitionSlot?: number;
}

/** Gathers the data that belongs to one config: scratch memory, packed values and outputs that only it should give. */
export class Locals {
  readonly contents = new Map<string, Contents>();
  /** The slots that their sizes and values depend on. */
  readonly reads = new Set<number>();
  scratchBytes = 0;
  /** A value's name in the runner, by what it is: a buffer's name, and its bytes. */
  private readonly keys = new Map<string, string>();
  /** The same, by buffer and variable, for values that no repetition changes. */
  private readonly settled = new Map<string, string>();
  private readonly layouts = new Map<Declaration, Layout>();
  private readonly leaves = new Map<Scope, Map<string, Expression>>();

  constructor(
    private readonly buffers: Record<string, BufferSpec>,
    private readonly where: { scope: Scope; slots: Slots; blobs: BlobFiles },
    private readonly module: Outline,
  ) {}

  /** The name under which a runner finds the buffer behind a variable. */
  bind(name: string, variable: Declaration, launch: LaunchNames): string {
    const buffer = this.buffers[name] as BufferSpec;
    if (buffer.value !== undefined) return this.bindValue(name, buffer.value, variable, launch);
    if (buffer.scratch && !this.contents.has(name)) {
      const { contents } = planContents(name, buffer, { ...this.where, reads: this.reads });
      this.scratchBytes += bufferBytes(contents);
      this.contents.set(name, contents);
    }
    return name;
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

  /** A value is packed anew for a variable of another type, and for each repetition that it depends on. */
  private bindValue(name: string, value: unknown, variable: Declaration, launch: LaunchNames): string {
    const use = JSON.stringify([name, variable.name.text, launch.repetitionSlot]);
    const known = this.settled.get(use);
    if (known) return known;
    const layout = this.layouts.get(variable) ?? layoutOf(this.module, variable);
    this.layouts.set(variable, layout);
    let varies = false;
    const contents = packValue(value, layout, bufferPointer(name, 'value'), (spec, pointer) => {
      const expression = this.leaf(spec, pointer, launch.scope);
      varies ||= expression.reads.has(launch.repetitionSlot ?? -1);
      return launch.scope.canEvaluate(expression) ? expression.number(launch.slots) : undefined;
    });
    const identity = JSON.stringify([name, contents.source]);
    const key = this.keys.get(identity) ?? (this.contents.has(name) ? `${name}#${this.keys.size}` : name);
    this.keys.set(identity, key);
    this.contents.set(key, contents);
    if (!varies) this.settled.set(use, key);
    return key;
  }

  private leaf(spec: ExpressionSpec, pointer: string, scope: Scope): Expression {
    const compiled = this.leaves.get(scope) ?? new Map<string, Expression>();
    this.leaves.set(scope, compiled);
    const known = compiled.get(pointer);
    if (known?.text === String(spec)) return known;
    const expression = scope.compile(spec, pointer);
    for (const slot of expression.reads) this.reads.add(slot);
    compiled.set(pointer, expression);
    return expression;
  }
}
