import type { Slots } from '../../formula/operators.js';
import type { Expression } from '../../space/expression.js';
import type { Scope } from '../../space/scope.js';
import { below, invalid, mapAll } from '../../spec/invalid.js';
import type { BufferSpec } from '../../spec/job/buffer-spec.js';
import type { BufferChoiceSpec } from '../../spec/job/dispatch-spec.js';
import { at, own } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';

/** An entry of `buffers`, or one of its levels. */
export interface BufferReference {
  name: string;
  level?: Expression;
}

export interface ChoiceContext {
  buffers: Record<string, BufferSpec>;
  scope: Scope;
  /** The name of the innermost repetition, if there is one. */
  repetition: string | undefined;
}

/** Which buffer a dispatch means, at each repetition. */
export class BufferChoice {
  readonly options: BufferReference[];
  private readonly index: Expression | undefined;
  private readonly scope: Scope;

  constructor(
    spec: BufferChoiceSpec,
    context: ChoiceContext,
    readonly pointer: string,
  ) {
    const { scope, repetition } = context;
    const referencesTo = (names: string[], place: string): BufferReference[] =>
      mapAll(names, (name, index) => referenceTo(name, context, below(place, index)));
    this.scope = scope;
    if (typeof spec === 'string') this.options = [referenceTo(spec, context, pointer)];
    else if (Array.isArray(spec)) {
      if (!repetition) throw invalid(pointer, 'A list of buffers is indexed by r. Add a "repeat", or name one buffer.');
      this.options = referencesTo(spec, pointer);
      this.index = scope.compile(repetition, pointer);
    } else {
      this.options = referencesTo(spec.of, below(pointer, 'of'));
      this.index = scope.compile(spec.index, below(pointer, 'index'));
    }
  }

  get reads(): number[] {
    return [this.index, ...this.options.map(({ level }) => level)].flatMap((expression) => [
      ...(expression?.reads ?? []),
    ]);
  }

  /** False while the choice waits on a device's limits. */
  get isKnown(): boolean {
    return [this.index, ...this.options.map(({ level }) => level)].every(
      (each) => !each || this.scope.canEvaluate(each),
    );
  }

  /** The first, while the index waits on a device's limits. */
  pick(slots: Slots): BufferReference {
    if (!this.index || !this.scope.canEvaluate(this.index)) return at(this.options, 0);
    const index = this.index.number(slots);
    if (Number.isInteger(index) && index >= 0) return at(this.options, index % this.options.length);
    throw this.index.fault(`it gives ${index}. An index is a whole number from 0.`);
  }
}

function referenceTo(text: string, { buffers, scope }: ChoiceContext, pointer: string): BufferReference {
  // A buffer's own name may have brackets in it.
  const [, name = text, level] = (own(buffers, text) ? undefined : /^([^[]+)\[(.+)\]$/.exec(text)) ?? [];
  const buffer = own(buffers, name);
  if (!buffer) throw invalid(pointer, `There is no buffer ${quote(name)}. ${suggest(name, Object.keys(buffers))}`);
  if (buffer.levels === undefined && level === undefined) return { name };
  if (level === undefined) throw invalid(pointer, `${quote(name)} has levels. Name one, as in "${name}[r]".`);
  if (buffer.levels === undefined)
    throw invalid(pointer, `${quote(name)} has no "levels". Add them, or drop the index.`);
  return { name, level: scope.compile(level, pointer) };
}
