import type { Slots } from '../../formula/operators.js';
import type { Expression } from '../../space/expression.js';
import type { Scope } from '../../space/scope.js';
import { below, invalid, mapAll } from '../../spec/invalid.js';
import type { BufferSpec } from '../../spec/job/buffer-spec.js';
import type { BindSpec, DispatchSpec } from '../../spec/job/dispatch-spec.js';
import { LIMITS } from '../../spec/limits.js';
import { quote } from '../../util/suggest.js';
import { checkDepth } from '../job/check-spec.js';
import { BufferChoice, type ChoiceContext } from './buffer-choice.js';
import { BufferPart } from './buffer-part.js';

const REPETITION_NAME = 'r';
const SHADER_FIELDS = ['source', 'entryPoint', 'overrides', 'bind', 'values'] as const;

/** An entry of a dispatch's `values`, with the names that it sees. */
export interface OwnValue {
  value: unknown;
  pointer: string;
  scope: Scope;
  repetitions: string[];
}

/** What a dispatch inherits from its engine, or from the group that it is in. */
export interface Surroundings {
  buffers: Record<string, BufferSpec>;
  scope: Scope;
  /** The names of the repetitions, outermost first. Their slots follow the engine's. */
  repetitions?: string[];
  supplies?: ReadonlyMap<string, BufferPart | OwnValue>;
  overrides?: ReadonlyMap<string, Expression>;
  /** The pointer of the dispatch or the group whose source it runs. Undefined for the engine's. */
  sourceOwner?: string;
  isSetup?: boolean;
}

/** One entry of an engine's `dispatches`, which a config turns into any number of launches. */
export class DispatchPlan implements Surroundings {
  readonly buffers: Record<string, BufferSpec>;
  readonly scope: Scope;
  readonly repetitions: string[];
  /** By variable: `bind` and `values`, laid over those of its groups. */
  readonly supplies: Map<string, BufferPart | OwnValue>;
  readonly overrides: Map<string, Expression>;
  readonly sourceOwner: string | undefined;
  readonly isSetup: boolean;
  readonly repeat: Expression | undefined;
  readonly workgroups: Expression[];
  readonly indirect: { buffer: BufferChoice; offset: Expression } | undefined;
  /** Set on a copy, and without `from` on a clear. */
  readonly transfer: { from?: BufferPart; to: BufferPart } | undefined;
  /** Set on a group. */
  readonly members: DispatchPlan[] | undefined;

  constructor(
    readonly spec: DispatchSpec,
    { buffers, scope: outer, repetitions = [], supplies, overrides, sourceOwner, isSetup }: Surroundings,
    readonly pointer: string,
  ) {
    checkFields(spec, pointer);
    this.buffers = buffers;
    this.sourceOwner = spec.source === undefined ? sourceOwner : pointer;
    this.isSetup = isSetup === true || spec.setup === true;
    this.repeat = spec.repeat === undefined ? undefined : outer.compile(spec.repeat, below(pointer, 'repeat'));
    this.repetitions = this.repeat ? [...repetitions, spec.as ?? REPETITION_NAME] : repetitions;
    const scope = this.repeat ? outer.child() : outer;
    if (spec.as !== undefined && spec.as !== REPETITION_NAME) scope.define(spec.as, 0, below(pointer, 'as'));
    else if (this.repeat) scope.bind(REPETITION_NAME, 0);
    this.scope = scope;

    const context = { buffers, scope, repetition: this.repetitions.at(-1) };
    this.supplies = new Map(supplies);
    mapAll(Object.entries(spec.bind ?? {}), ([variable, choice]) =>
      this.supplies.set(variable, new BufferPart(choice, context, below(pointer, 'bind', variable))),
    );
    for (const [variable, value] of Object.entries(spec.values ?? {})) {
      const place = below(pointer, 'values', variable);
      checkDepth(value, place, 0);
      this.supplies.set(variable, { value, pointer: place, scope, repetitions: this.repetitions });
    }
    this.overrides = new Map(overrides);
    mapAll(Object.entries(spec.overrides ?? {}), ([name, value]) =>
      this.overrides.set(name, scope.compile(value, below(pointer, 'overrides', name))),
    );
    this.transfer = this.planTransfer(context);
    this.workgroups = mapAll(spec.workgroups ?? [], (count, axis) =>
      scope.compile(count, below(pointer, 'workgroups', axis)),
    );
    this.indirect = spec.indirect && {
      buffer: new BufferChoice(spec.indirect.buffer, context, below(pointer, 'indirect', 'buffer')),
      offset: scope.compile(spec.indirect.offset ?? 0, below(pointer, 'indirect', 'offset')),
    };
    if (this.indirect) checkHoldsCounts(this.indirect.buffer, buffers);
    this.members =
      spec.dispatches &&
      mapAll(spec.dispatches, (member, index) => new DispatchPlan(member, this, below(pointer, 'dispatches', index)));
  }

  get reads(): number[] {
    const { workgroups, repeat, indirect, overrides, supplies, transfer, members = [] } = this;
    const expressions = [...workgroups, repeat, indirect?.offset, ...overrides.values()];
    const bound = [...supplies.values()].filter((each) => each instanceof BufferPart);
    const parts = [...bound, indirect?.buffer, transfer?.from, transfer?.to];
    return [...expressions, ...parts, ...members].flatMap((each) => [...(each?.reads ?? [])]);
  }

  /** How often it is launched under a config. Once, while that waits on a device's limits. */
  count(slots: Slots): number {
    if (!this.repeat || !this.scope.canEvaluate(this.repeat)) return 1;
    const count = this.repeat.number(slots);
    if (Number.isInteger(count) && count >= 0 && count <= LIMITS.launches) return count;
    throw this.repeat.fault(
      `it gives ${count}. A dispatch is repeated a whole number of times, ${LIMITS.launches} at most.`,
    );
  }

  private planTransfer(context: ChoiceContext): DispatchPlan['transfer'] {
    const {
      spec: { clear, copy },
      buffers,
      pointer,
    } = this;
    const partOf = (spec: BindSpec, ...keys: string[]): BufferPart => {
      const part = new BufferPart(spec, context, below(pointer, ...keys));
      part.checkHoldsBytes(buffers, 'cannot be copied or cleared');
      return part;
    };
    const to = copy ? partOf(copy.to, 'copy', 'to') : clear && partOf(clear, 'clear');
    if (!to) return undefined;
    const shared = this.isSetup && to.choice.options.find(({ name }) => !buffers[name]?.scratch);
    if (shared)
      throw invalid(
        to.pointer,
        `A set-up step may write only scratch buffers, and this one writes ${quote(shared.name)}.`,
      );
    return { from: copy && partOf(copy.from, 'copy', 'from'), to };
  }
}

function checkFields(spec: DispatchSpec, pointer: string): void {
  const [first, second] = (['dispatches', 'workgroups', 'indirect', 'clear', 'copy'] as const).filter(
    (field) => spec[field],
  );
  if (!first) {
    const message =
      'The field "workgroups" is required. Add it, or "indirect", "clear", "copy", or the "dispatches" of a group.';
    throw invalid(below(pointer, 'workgroups'), message);
  }
  if (second) throw invalid(below(pointer, second), `Give either ${first} or ${second}, not both.`);
  const needless = (spec.clear ?? spec.copy) && SHADER_FIELDS.find((field) => spec[field] !== undefined);
  if (needless) throw invalid(below(pointer, needless), `A ${first} runs no shader. Remove this field.`);
  if (spec.sourceName !== undefined && spec.source === undefined)
    throw invalid(below(pointer, 'sourceName'), 'This names a source, and there is none. Add a "source".');
  if (spec.dispatches && spec.entryPoint)
    throw invalid(below(pointer, 'entryPoint'), 'A group has no entry point. Move this into its dispatches.');
  if (spec.as !== undefined && spec.repeat === undefined)
    throw invalid(below(pointer, 'as'), 'This names a repetition, and there is none. Add a "repeat".');
  const twice = Object.keys(spec.values ?? {}).find((variable) => Object.hasOwn(spec.bind ?? {}, variable));
  if (twice !== undefined)
    throw invalid(below(pointer, 'values', twice), `${quote(twice)} is in "bind" too. Remove one of the two.`);
}

function checkHoldsCounts({ options, pointer }: BufferChoice, buffers: Record<string, BufferSpec>): void {
  const unfit = options.find(({ name }) => !['u32', 'i32'].includes(buffers[name]?.type ?? ''));
  if (unfit)
    throw invalid(pointer, `${quote(unfit.name)} cannot hold workgroup counts. Give it the type u32 and a length.`);
}
