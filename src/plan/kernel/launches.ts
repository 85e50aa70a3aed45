import { bufferBytes, type Contents, dataBytes } from '../../data/contents.js';
import { wholeWords } from '../../data/scalars.js';
import type { Slots } from '../../formula/operators.js';
import type { Expression } from '../../space/expression.js';
import { invalid } from '../../spec/invalid.js';
import type { Binding } from '../../spec/results/kernel.js';
import { own } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import { handleFields } from '../buffers/textures.js';
import { type Dataset, type Dispatch, INDIRECT_BYTES, type Transfer } from '../program.js';
import { findAliasing } from './aliasing.js';
import { readableLayout } from './bound-variables.js';
import { BufferPart } from './buffer-part.js';
import type { ConfigShaders } from './config-shaders.js';
import type { DispatchBindings } from './dispatch-bindings.js';
import type { DispatchPlan, OwnValue } from './dispatch-plan.js';
import type { Locals, Variable } from './locals.js';
import { boundRange, copiedRanges, type PickedPart, rangeOf } from './ranges.js';
import { Repeatability } from './repeatability.js';
import type { UnrolledLaunch } from './unroll.js';
import { viewOf } from './views.js';

/** Works out one config's launches, in order. */
export class Launches {
  readonly dispatches: Dispatch[] = [];
  /** What each of those was made from. */
  readonly origins: DispatchBindings[] = [];
  readonly transfers: Transfer[] = [];
  readonly repeatability = new Repeatability();
  /** Why the first dispatch that cannot be launched cannot. */
  fault: string | undefined;

  constructor(
    private readonly engineSlots: Slots,
    private readonly locals: Locals,
    private readonly dataset: Dataset,
    private readonly shaders: ConfigShaders,
  ) {}

  /** A copy or a clear has no `bindings`. */
  add({ dispatch, repetitions }: UnrolledLaunch, bindings: DispatchBindings | undefined): void {
    const slots = repetitions.length > 0 ? [...this.engineSlots, ...repetitions] : this.engineSlots;
    if (bindings) this.addDispatch(dispatch, slots, bindings);
    else this.addTransfer(dispatch, slots);
  }

  private addDispatch(dispatch: DispatchPlan, slots: Slots, origin: DispatchBindings): void {
    const { module, entryPoint, resources } = origin;
    const workgroups = dispatch.workgroups.map((expression) => this.gridSize(expression, slots));
    const indirect = this.indirectOf(dispatch, slots);
    const read = indirect ? [indirect.buffer] : [];
    const written: string[] = [];
    const bindings = resources.map((resource): Binding => {
      const { variable, group, binding, type, declaration, supply } = resource;
      const buffer = this.bind(supply, { module, declaration }, dispatch, slots);
      const common = { variable, group, binding, type, buffer };
      if (!(supply instanceof BufferPart)) return common;
      const reference = supply.choice.pick(slots);
      // One value may be packed into several buffers, and they count as one.
      const memory = reference.level ? buffer : reference.name;
      if (resource.isRead) read.push(memory);
      if (resource.isWritten) written.push(memory);
      if (supply.form === 'range')
        return {
          ...common,
          ...boundRange(this.picked(supply, buffer), slots, variable, readableLayout(module, declaration)),
        };
      const shape = this.contentsOf(buffer)?.texture;
      return {
        ...common,
        ...handleFields(resource, dispatch.buffers[reference.name] ?? {}),
        ...(shape && supply.choice.isKnown && viewOf(supply, slots, { name: buffer, shape }, resource)),
      };
    });
    this.checkAliasing(bindings, dispatch);
    if (!dispatch.isSetup) this.repeatability.add(read, written);
    const immediate = this.immediateOf(origin, dispatch, slots);
    const shader = this.shaders.positionOf(dispatch, slots);
    this.origins.push(origin);
    this.dispatches.push({
      entryPoint: entryPoint.name.text,
      workgroups,
      bindings,
      ...(indirect && { indirect }),
      ...(dispatch.isSetup && { setup: true }),
      ...(shader !== undefined && { shader }),
      ...(immediate && { immediate }),
    });
  }

  private addTransfer({ transfer, scope, isSetup }: DispatchPlan, slots: Slots): void {
    if (!transfer) return;
    const pick = (part: BufferPart): PickedPart =>
      this.picked(part, this.locals.allocate(part.choice.pick(slots), { scope, slots }));
    const target = pick(transfer.to);
    const ranges: Pick<Transfer, 'from' | 'to'> = transfer.from
      ? copiedRanges(pick(transfer.from), target, slots)
      : { to: rangeOf(target, slots) };
    this.transfers.push({ ...ranges, after: this.dispatches.length, ...(isSetup && { setup: true }) });
    if (isSetup) return;
    this.repeatability.add(ranges.from ? [ranges.from.buffer] : [], [target.buffer]);
    if (ranges.to.size === target.bytes) this.repeatability.renew(target.buffer);
  }

  private bind(
    supply: BufferPart | OwnValue,
    variable: Variable,
    { scope, repetitions }: DispatchPlan,
    slots: Slots,
  ): string {
    return supply instanceof BufferPart
      ? this.locals.bind(supply.choice.pick(slots), variable, { scope, slots, repetitions })
      : this.locals.bindOwn(supply, variable, slots);
  }

  private contentsOf(buffer: string): Contents | undefined {
    return this.locals.contents.get(buffer) ?? own(this.dataset, buffer)?.contents;
  }

  private picked(part: BufferPart, buffer: string): PickedPart {
    return { part, buffer, bytes: part.choice.isKnown ? bufferBytes(this.contentsOf(buffer) as Contents) : Number.NaN };
  }

  /** Where whole buffers clash, a job's other engines may still run. */
  private checkAliasing(bindings: Binding[], { supplies, pointer }: DispatchPlan): void {
    const aliasing = findAliasing(bindings);
    if (!aliasing) return;
    const parts = aliasing.variables
      .map((variable) => supplies.get(variable))
      .filter((each) => each instanceof BufferPart);
    const partial = parts.find(({ form }) => form !== 'whole');
    if (partial && parts.every(({ choice }) => choice.isKnown)) throw invalid(partial.pointer, aliasing.message);
    this.fault ??= invalid(pointer, aliasing.message).message;
  }

  private immediateOf(
    { module, immediate }: DispatchBindings,
    dispatch: DispatchPlan,
    slots: Slots,
  ): Dispatch['immediate'] {
    if (!immediate) return undefined;
    const { declaration, supply } = immediate;
    const [variable, buffer] = [declaration.name.text, this.bind(supply, { module, declaration }, dispatch, slots)];
    const size = wholeWords(this.locals.layoutOf({ module, declaration }).size);
    const bytes = bufferBytes(this.contentsOf(buffer) as Contents);
    if (!(bytes < size)) return { variable, buffer, size };
    throw invalid(
      supply.pointer,
      `The variable ${quote(variable)} takes ${size} bytes, but ${quote(buffer)} has ${bytes}.`,
    );
  }

  private gridSize(expression: Expression, slots: Slots): number {
    const count = expression.number(slots);
    if (this.fault || (Number.isInteger(count) && count > 0)) return count;
    const cause = count === 0 ? 'the dispatch is empty, so it would do nothing.' : `${count} is no workgroup count.`;
    this.fault = expression.fault(`${cause} It must be a whole number above 0; ceil() can help.`).message;
    return count;
  }

  private indirectOf({ indirect, scope }: DispatchPlan, slots: Slots): Dispatch['indirect'] {
    if (!indirect) return undefined;
    const buffer = this.locals.allocate(indirect.buffer.pick(slots), { scope, slots });
    const offset = scope.canEvaluate(indirect.offset) ? indirect.offset.number(slots) : 0;
    if (!(offset >= 0 && offset % 4 === 0))
      throw indirect.offset.fault(`the offset is ${offset}. It counts bytes, and must be a multiple of 4.`);
    const contents = this.contentsOf(buffer);
    if (contents && offset + INDIRECT_BYTES > dataBytes(contents)) {
      throw indirect.offset.fault(
        `three counts at byte ${offset} end after ${quote(buffer)}, which has ${dataBytes(contents)} bytes. Lengthen it.`,
      );
    }
    return { buffer, offset };
  }
}
