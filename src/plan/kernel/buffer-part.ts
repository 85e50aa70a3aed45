import type { Slots } from '../../formula/operators.js';
import type { Expression } from '../../space/expression.js';
import type { Scope } from '../../space/scope.js';
import { below, type InvalidJob, invalid } from '../../spec/invalid.js';
import type { BufferSpec, ExpressionSpec } from '../../spec/job/buffer-spec.js';
import type { BindSpec, RangeSpec, ViewSpec } from '../../spec/job/dispatch-spec.js';
import { quote } from '../../util/suggest.js';
import { BufferChoice, type ChoiceContext } from './buffer-choice.js';

export type PartField = Exclude<keyof RangeSpec | keyof ViewSpec, 'buffer' | 'texture'>;

/** What a binding, a copy or a clear means: a whole entry of `buffers`, a range of a buffer, or a view of a texture. */
export class BufferPart {
  readonly form: 'whole' | 'range' | 'view';
  readonly choice: BufferChoice;
  private readonly fields = new Map<string, Expression>();
  private readonly scope: Scope;

  constructor(
    spec: BindSpec,
    context: ChoiceContext,
    readonly pointer: string,
  ) {
    this.scope = context.scope;
    if (typeof spec === 'string' || Array.isArray(spec) || 'of' in spec) {
      this.form = 'whole';
      this.choice = new BufferChoice(spec, context, pointer);
      return;
    }
    const [key, choice] = 'buffer' in spec ? ['buffer', spec.buffer] : ['texture', spec.texture];
    this.form = 'buffer' in spec ? 'range' : 'view';
    this.choice = new BufferChoice(choice, context, below(pointer, key));
    for (const [field, given] of Object.entries(spec)) {
      if (field !== key && given !== undefined)
        this.fields.set(field, context.scope.compile(given as ExpressionSpec, below(pointer, field)));
    }
    if (this.form === 'range') this.checkHoldsBytes(context.buffers, 'has no ranges');
    const unfit = this.form === 'view' && this.choice.options.find(({ name }) => !context.buffers[name]?.texture);
    if (unfit) throw invalid(this.choice.pointer, `${quote(unfit.name)} is no texture. For a range, write "buffer".`);
  }

  get reads(): number[] {
    return [this.choice, ...this.fields.values()].flatMap(({ reads }) => [...reads]);
  }

  /** Undefined where the field is left out, and NaN while it waits on a device's limits. */
  get(field: PartField, slots: Slots, least: number): number | undefined {
    const expression = this.fields.get(field);
    if (!expression) return undefined;
    if (!this.scope.canEvaluate(expression)) return Number.NaN;
    const value = expression.number(slots);
    if (Number.isSafeInteger(value) && value >= least) return value;
    throw expression.fault(`the ${field} is ${value}. It must be a whole number from ${least}.`);
  }

  /** At the first of the fields that is given. */
  fault(fields: PartField[], message: string): InvalidJob {
    const field = fields.find((each) => this.fields.has(each));
    return invalid(field ? below(this.pointer, field) : this.pointer, message);
  }

  /** `lack` follows "is a texture, which". */
  checkHoldsBytes(buffers: Record<string, BufferSpec>, lack: string): void {
    for (const { name } of this.choice.options) {
      const kind = (['texture', 'sampler', 'value'] as const).find((field) => buffers[name]?.[field] !== undefined);
      if (!kind) continue;
      const message = `${quote(name)} is a ${kind}, which ${lack}. Name a buffer with a type and a length.`;
      throw invalid(this.choice.pointer, message);
    }
  }
}
