import { bufferBytes, type Contents } from '../data/contents.js';
import type { BufferSpec, ExpressionSpec } from '../job/buffer-spec.js';
import { invalid } from '../job/invalid.js';
import { LIMITS } from '../job/limits.js';
import type { Slots } from '../space/operators.js';
import type { Scope } from '../space/scope.js';
import { layoutOf } from '../wgsl/layout.js';
import type { Declaration, Outline } from '../wgsl/outline.js';
import { bufferPointer, planContents } from './buffers.js';
import type { BlobFiles } from './fills.js';
import { packValue } from './pack-value.js';

/** Gathers the buffers that belong to one config: scratch memory and packed values. */
export class Locals {
  readonly contents = new Map<string, Contents>();
  /** The slots that their sizes and values depend on. */
  readonly reads = new Set<number>();
  scratchBytes = 0;
  private readonly keys = new Map<string, string>();

  constructor(
    private readonly where: { scope: Scope; slots: Slots; blobs: BlobFiles },
    private readonly module: Outline,
  ) {}

  /** The name under which a runner finds the buffer behind a variable. */
  bind(name: string, buffer: BufferSpec, variable: Declaration): string {
    if (buffer.value !== undefined) return this.bindValue(name, buffer.value, variable);
    if (buffer.scratch && !this.contents.has(name)) {
      const { contents, lengthExpression } = planContents(name, buffer, this.where);
      for (const slot of lengthExpression.reads) this.reads.add(slot);
      this.scratchBytes += bufferBytes(contents);
      this.contents.set(name, contents);
    }
    return name;
  }

  /** One value bound to variables of different types is packed once for each. */
  private bindValue(name: string, value: unknown, variable: Declaration): string {
    const typed = JSON.stringify([name, variable.type.map(({ text }) => text)]);
    const known = this.keys.get(typed);
    if (known) return known;
    const key = this.contents.has(name) ? `${name}#${variable.name.text}` : name;
    const layout = layoutOf(this.module, variable);
    this.contents.set(key, packValue(value, layout, bufferPointer(name, 'value'), this.evaluate));
    this.keys.set(typed, key);
    return key;
  }

  private readonly evaluate = (spec: ExpressionSpec, pointer: string): number | undefined => {
    if (String(spec).length > LIMITS.expressionCharacters) {
      throw invalid(pointer, `The expression is over ${LIMITS.expressionCharacters} characters. Split it.`);
    }
    const { scope, slots } = this.where;
    const expression = scope.compile(spec, pointer);
    for (const slot of expression.reads) this.reads.add(slot);
    return scope.canEvaluate(expression) ? expression.number(slots) : undefined;
  };
}
