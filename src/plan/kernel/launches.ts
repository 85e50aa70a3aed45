import { dataBytes } from '../../data/contents.js';
import type { Slots } from '../../formula/operators.js';
import type { Expression } from '../../space/expression.js';
import { own } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import { handleFields } from '../buffers/textures.js';
import { type Dataset, type Dispatch, INDIRECT_BYTES } from '../program.js';
import { BufferChoice } from './buffer-choice.js';
import type { DispatchBindings } from './dispatch-bindings.js';
import type { DispatchPlan } from './dispatch-plan.js';
import type { Locals } from './locals.js';
import type { UnrolledLaunch } from './unroll.js';

/** Works out one config's launches, in order. */
export class Launches {
  readonly dispatches: Dispatch[] = [];
  /** Whether back-to-back runs all see the same inputs: no timed launch reads what it or a later one writes. */
  isRepeatable = true;
  /** Why the first grid that cannot be launched cannot. */
  gridFault: string | undefined;
  private readonly readSoFar = new Set<string>();

  constructor(
    private readonly engineSlots: Slots,
    private readonly locals: Locals,
    private readonly dataset: Dataset,
  ) {}

  add({ dispatch, repetitions }: UnrolledLaunch, { entryPoint, resources }: DispatchBindings): void {
    const { scope, isSetup } = dispatch;
    const slots = repetitions.length > 0 ? [...this.engineSlots, ...repetitions] : this.engineSlots;
    const workgroups = dispatch.workgroups.map((expression) => this.gridSize(expression, slots));
    const indirect = this.indirectOf(dispatch, slots);
    const written: string[] = [];
    const bindings = resources.map((resource) => {
      const { variable, group, binding, type, declaration, supply } = resource;
      if (!(supply instanceof BufferChoice))
        return { variable, group, binding, type, buffer: this.locals.bindOwn(supply, declaration, slots) };
      const reference = supply.pick(slots);
      const buffer = this.locals.bind(reference, declaration, { scope, slots, repetitions: dispatch.repetitions });
      // One value may be packed into several buffers, and they count as one.
      const memory = reference.level ? buffer : reference.name;
      if (resource.isRead && !isSetup) this.readSoFar.add(memory);
      if (resource.isWritten && !isSetup) written.push(memory);
      return {
        variable,
        group,
        binding,
        type,
        buffer,
        ...handleFields(resource, dispatch.buffers[reference.name] ?? {}),
      };
    });
    if (indirect && !isSetup) this.readSoFar.add(indirect.buffer);
    if (written.some((memory) => this.readSoFar.has(memory))) this.isRepeatable = false;
    this.dispatches.push({
      entryPoint: entryPoint.name.text,
      workgroups,
      bindings,
      ...(indirect && { indirect }),
      ...(isSetup && { setup: true }),
    });
  }

  private gridSize(expression: Expression, slots: Slots): number {
    const count = expression.number(slots);
    if (this.gridFault || (Number.isInteger(count) && count > 0)) return count;
    const cause = count === 0 ? 'the dispatch is empty, so it would do nothing.' : `${count} is no workgroup count.`;
    this.gridFault = expression.fault(`${cause} It must be a whole number above 0; ceil() can help.`).message;
    return count;
  }

  private indirectOf({ indirect, scope }: DispatchPlan, slots: Slots): Dispatch['indirect'] {
    if (!indirect) return undefined;
    const buffer = this.locals.allocate(indirect.buffer.pick(slots), { scope, slots });
    const offset = scope.canEvaluate(indirect.offset) ? indirect.offset.number(slots) : 0;
    if (!(offset >= 0 && offset % 4 === 0))
      throw indirect.offset.fault(`the offset is ${offset}. It counts bytes, and must be a multiple of 4.`);
    const contents = this.locals.contents.get(buffer) ?? own(this.dataset, buffer)?.contents;
    if (contents && offset + INDIRECT_BYTES > dataBytes(contents)) {
      throw indirect.offset.fault(
        `three counts at byte ${offset} end after ${quote(buffer)}, which has ${dataBytes(contents)} bytes. Lengthen it.`,
      );
    }
    return { buffer, offset };
  }
}
