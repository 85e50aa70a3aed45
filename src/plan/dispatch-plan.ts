import type { DispatchSpec } from '../job/dispatch-spec.js';
import { below, invalid, mapAll } from '../job/invalid.js';
import { LIMITS } from '../job/limits.js';
import type { Expression } from '../space/expression.js';
import type { Slots } from '../space/operators.js';
import type { Scope } from '../space/scope.js';
import { range } from '../util/collections.js';
import { quote } from '../util/suggest.js';
import type { Locals } from './locals.js';
import type { Dispatch } from './program.js';
import { type Wiring, type WiringContext, wire } from './wiring.js';

export const REPETITION_NAME = 'r';

/** One entry of an engine's `dispatches`, which a config turns into any number of launches. */
export class DispatchPlan {
  private readonly scope: Scope;
  private readonly repeat: Expression | undefined;
  private readonly workgroups: Expression[];

  constructor(
    private readonly spec: DispatchSpec,
    engineScope: Scope,
    private readonly pointer: string,
  ) {
    this.repeat = spec.repeat === undefined ? undefined : engineScope.compile(spec.repeat, below(pointer, 'repeat'));
    this.scope = this.repeat ? engineScope.child() : engineScope;
    if (this.repeat) this.scope.bind(REPETITION_NAME, 0);
    this.workgroups = mapAll(spec.workgroups, (count, axis) =>
      this.scope.compile(count, below(pointer, 'workgroups', axis)),
    );
  }

  get reads(): number[] {
    return [...this.workgroups, ...(this.repeat ? [this.repeat] : [])].flatMap(({ reads }) => [...reads]);
  }

  get isSetup(): boolean {
    return this.spec.setup === true;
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

  wire(context: WiringContext): Wiring {
    const wiring = wire(this.spec, context, this.pointer);
    const written =
      this.isSetup && wiring.resources.find(({ buffer, isWritten }) => isWritten && !context.buffers[buffer]?.scratch);
    if (!written) return wiring;
    const message = `A set-up dispatch may write only scratch buffers, and this one writes ${quote(written.buffer)}.`;
    throw invalid(below(this.pointer, 'setup'), message);
  }

  /** `faults` gains a message for each grid that cannot be launched. */
  launches(
    { entryPoint, resources }: Wiring,
    engineSlots: Slots,
    locals: Locals,
    faults: string[],
    most: number,
  ): Dispatch[] {
    const slots = [...engineSlots];
    const repetitionSlot = this.repeat && slots.push(0) - 1;
    return range(Math.min(most, this.count(engineSlots))).map((repetition) => {
      if (repetitionSlot) slots[repetitionSlot] = repetition;
      const where = { scope: this.scope, slots, repetitionSlot };
      return {
        entryPoint: entryPoint.name.text,
        workgroups: this.workgroups.map((expression) => gridSize(expression, slots, faults)),
        bindings: resources.map(({ variable, group, binding, type, buffer, declaration, handle }) => {
          return { variable, group, binding, type, buffer: locals.bind(buffer, declaration, where), ...handle };
        }),
        ...(this.isSetup && { setup: true }),
      };
    });
  }
}

function gridSize(expression: Expression, slots: Slots, faults: string[]): number {
  const count = expression.number(slots);
  if (faults.length > 0 || (Number.isInteger(count) && count > 0)) return count;
  const cause = count === 0 ? 'the dispatch is empty, so it would do nothing.' : `${count} is no workgroup count.`;
  faults.push(expression.fault(`${cause} It must be a whole number above 0; ceil() can help.`).message);
  return count;
}
