// Decides which mutants are truly faulty, with no device and no part of the audit.
import { interpreterFor } from './interpreter.mjs';
import { Fault } from './operations.mjs';

/** A mutant that loops this many times as often as its original is taken not to end. */
const ENDLESS = 50;
const FLOAT_TOLERANCE = 1e-4;

/** Every run that WebGPU allows must be right. The first of these that is not gives the reason. */
function conditionsFor({ job }) {
  const dirty = Object.keys(job.buffers).filter((name) => {
    const { fill, output, expect, scratch } = job.buffers[name];
    return !fill && (output || expect || scratch);
  });
  const usual = { order: 'ascending', pastTheEnd: 'zero' };
  const orders = [{ order: 'descending' }, { order: 'lockstep' }, ...[1, 2].map((seed) => ({ order: 'random', seed }))];
  return [
    ['is wrong', usual],
    ...['last', 'first'].map((pastTheEnd) => ['uses a read past the end', { ...usual, pastTheEnd }]),
    ['needs zeros', { ...usual, dirty }],
    ...orders.map((order) => ['depends on the order', { ...usual, ...order }]),
  ];
}

/** Gives the original's outputs, and a function from a mutant's code to why it is faulty, if it is. */
export function oracleFor(subject) {
  const { name, program, dataset } = subject;
  const conditions = conditionsFor(subject);
  const original = interpreterFor(program.code, program, dataset)(conditions[0][1]);
  const outputs = [...original.buffers].filter(([buffer]) => dataset[buffer]?.check);
  const differs = ({ buffers }) =>
    outputs.some(([buffer, right]) => {
      const tolerance = dataset[buffer].contents.type === 'f32' ? FLOAT_TOLERANCE : 0;
      return buffers.get(buffer).some((got, at) => !(Math.abs(got - right[at]) <= tolerance * Math.abs(right[at])));
    });
  const faultOf = (code) => {
    const run = interpreterFor(code, program, dataset);
    const maxIterations = ENDLESS * original.iterations;
    try {
      return conditions.find(([, condition]) => differs(run({ ...condition, maxIterations })))?.[0];
    } catch (error) {
      if (error instanceof Fault) return error.message;
      throw error;
    }
  };
  const ownFault = faultOf(program.code);
  if (ownFault) throw new Error(`The original of ${name} ${ownFault}.`);
  return { outputs, faultOf };
}
