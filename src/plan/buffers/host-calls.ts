import type { HostSource } from '../../data/host-functions.js';
import type { Slots } from '../../formula/operators.js';
import type { Scope } from '../../space/scope.js';
import { shapeChecker } from '../../spec/check-shape.js';
import { below, InvalidJob, invalid, mapAll } from '../../spec/invalid.js';
import type { HostCall } from '../../spec/job/buffer-spec.js';
import { onceEach, own } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import { HOST_FUNCTIONS } from '../../workloads/host-functions.js';
import { HOST_ARGUMENTS } from '../../workloads/index.js';

const checkerOf = onceEach(shapeChecker);

/** Evaluates a call's arguments, and checks them against what the function takes. `reads` gains the slots behind them. */
export function resolveHostCall(
  call: HostCall,
  role: 'fill' | 'expect',
  { scope, slots, reads }: { scope: Scope; slots: Slots; reads?: Set<number> },
  pointer: string,
): HostSource {
  const functions = HOST_FUNCTIONS[role === 'fill' ? 'fills' : 'checks'];
  const schema = own(HOST_ARGUMENTS, call.function);
  if (!schema || !Object.hasOwn(functions, call.function)) {
    const advice = suggest(call.function, Object.keys(functions));
    throw invalid(
      below(pointer, 'function'),
      `There is no host function ${quote(call.function)} for a ${role}. ${advice}`,
    );
  }
  const place = below(pointer, 'arguments');
  const expressions = mapAll(Object.entries(call.arguments ?? {}), ([name, spec]) => ({
    name,
    expression: scope.compile(spec, below(place, name)),
  }));
  for (const slot of expressions.flatMap(({ expression }) => [...expression.reads])) reads?.add(slot);
  const values = Object.fromEntries(expressions.map(({ name, expression }) => [name, expression.value(slots)]));
  const faultsOf = checkerOf(schema);
  const faults = expressions.every(({ expression }) => scope.canEvaluate(expression)) ? faultsOf(values) : [];
  if (faults.length > 0) throw new InvalidJob(faults.map((fault) => ({ ...fault, pointer: place + fault.pointer })));
  return { kind: 'host', function: call.function, values, pointer };
}
