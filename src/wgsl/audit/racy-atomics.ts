import type { Analysis } from '../semantics/analyse.js';
import { type Call, type Expression, type FunctionDeclaration, walk } from '../syntax/tree.js';
import type { Effects } from './effects.js';

interface AtomicCall {
  call: Call;
  name: string;
  pointer: Expression;
}

/** The atomic loads and stores that are watched for races. Any other use of atomics is taken to be meant. */
export function racyAtomicsIn(analysis: Analysis, effects: Effects): Set<Call> {
  const byFunction = [...effects.functions].map((fn) => atomicCallsIn(fn, effects));
  const racy = [...byFunction.flatMap((calls) => splitUpdates(calls, analysis)), ...resets(byFunction.flat(), effects)];
  return new Set(racy.map(({ call }) => call));
}

function atomicCallsIn(fn: FunctionDeclaration, effects: Effects): AtomicCall[] {
  const calls: AtomicCall[] = [];
  walk(fn.body, (call) => {
    if (call.kind !== 'call') return;
    const [name, [pointer]] = [effects.builtinOf(call), call.arguments];
    if (pointer && name?.startsWith('atomic')) calls.push({ call, name, pointer });
  });
  return calls;
}

/** A load and a store of one atomic do not make an atomic update. */
function splitUpdates(calls: AtomicCall[], analysis: Analysis): AtomicCall[] {
  const placeOf = ({ pointer }: AtomicCall): string => analysis.textOf(pointer).replace(/\s/g, '');
  const halves = calls.filter(({ name }) => name === 'atomicLoad' || name === 'atomicStore');
  const uses = new Set(halves.map((each) => each.name + placeOf(each)));
  return halves.filter((each) => uses.has(`atomicLoad${placeOf(each)}`) && uses.has(`atomicStore${placeOf(each)}`));
}

/** A store loses the updates that no barrier keeps after it. In a variable that is exchanged, it may free a lock instead. */
function resets(calls: AtomicCall[], effects: Effects): AtomicCall[] {
  const locks = new Set(
    calls.filter(({ name }) => name.includes('Exchange')).map(({ pointer }) => effects.rootOf(pointer)),
  );
  return calls.filter(({ name, pointer }) => {
    const root = effects.rootOf(pointer);
    return name === 'atomicStore' && !!root && effects.updated.has(root) && !locks.has(root);
  });
}
