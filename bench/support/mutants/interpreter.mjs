// Runs a planned program on the CPU, with its invocations in a chosen order. It shares no code with the audit.
import { bufferBytes, writeContents } from '../../../dist/data/contents.js';
import { contentsIn } from '../../../dist/plan/program.js';
import { cached, range } from '../../../dist/util/collections.js';
import { Random } from '../../../dist/util/random.js';
import { analyse } from '../../../dist/wgsl/semantics/analyse.js';
import { loaded } from '../../../dist/wgsl/semantics/types.js';
import { parse } from '../../../dist/wgsl/syntax/parse.js';
import { attributeOf } from '../../../dist/wgsl/syntax/tree.js';
import { operations } from './operations.mjs';
import { BARRIER, scalarsIn, translate } from './translate.mjs';

/** Above every right value, or a maximum would hide it. */
const DIRT = 100_003;
const READERS = { f32: 'getFloat32', u32: 'getUint32', i32: 'getInt32' };

/** Each gives the invocations that run next, of those that can, and for how many accesses to shared memory. */
const ORDERS = {
  ascending: (ready) => [ready, Infinity],
  descending: (ready) => [ready.toReversed(), Infinity],
  lockstep: (ready) => [ready, 1],
  random: (ready, random) => [ready.filter(() => random.next() < 0.3), 1 + Math.floor(4 * random.next())],
};

/**
 * Gives a function that runs `code` in place of the program's own, and returns every buffer's scalars. The buffers
 * named in its `dirty` start with other values than zeros.
 */
export function interpreterFor(code, program, dataset) {
  const module = parse(code);
  const analysis = analyse(module);
  const link = translate(module);
  const contentsOf = contentsIn(program, dataset);
  const storeOf = (name) => loaded(analysis.typeOfDeclared(module.declarations.get(name)));
  const workgroupVariables = module.items
    .filter(({ qualifiers }) => qualifiers?.[0] === 'workgroup')
    .map(({ name }) => [name.text, scalarsIn(storeOf(name.text)).length]);

  return ({ order, pastTheEnd, dirty = [], seed = 1, maxIterations = Infinity }) => {
    const op = operations({ pastTheEnd, maxIterations });
    const entryPoints = link(op);
    const random = new Random(seed);
    const buffers = new Map();
    const bind = ({ variable, buffer }) => {
      const type = storeOf(variable);
      if (type.kind === 'sampler') return undefined;
      const contents = contentsOf(buffer);
      const isDirty = dirty.includes(buffer.replace(/\[\d+\]$/, ''));
      const memory = cached(buffers, buffer, () =>
        decode(contents, type).map((x, i) => (isDirty ? DIRT + (i % 5) : x)),
      );
      return contents.texture ? { memory, size: contents.texture.size.slice(0, 2) } : [memory, 0];
    };
    for (const { entryPoint, bindings, workgroups, indirect } of program.dispatches) {
      const bound = Object.fromEntries(bindings.map((binding) => [binding.variable, bind(binding)]));
      const grid = threeOf(indirect ? buffers.get(indirect.buffer).slice(indirect.offset / 4) : workgroups);
      const sizes = attributeOf(module.declarations.get(entryPoint), 'workgroup_size').arguments;
      const size = threeOf(sizes.map((side) => analysis.numberOf(side)));
      const invocations = pointsIn(grid).flatMap((group) => {
        const own = workgroupVariables.map(([name, length]) => [name, [Array(length).fill(0), 0]]);
        const variables = { ...bound, ...Object.fromEntries(own) };
        const workgroup = { running: size[0] * size[1] * size[2], waiting: [] };
        return pointsIn(size).map((local, index) => ({
          workgroup,
          isReady: true,
          steps: entryPoints[entryPoint]({
            variables,
            local_invocation_id: local,
            local_invocation_index: index,
            global_invocation_id: local.map((x, axis) => group[axis] * size[axis] + x),
            workgroup_id: group,
            num_workgroups: grid,
          }),
        }));
      });
      for (let ready = invocations; ready.length > 0; ready = invocations.filter(({ isReady }) => isReady)) {
        const [chosen, accesses] = ORDERS[order](ready, random);
        for (const invocation of chosen) advance(invocation, accesses);
      }
    }
    return { buffers, iterations: op.iterations };
  };
}

function advance(invocation, accesses) {
  const { workgroup, steps } = invocation;
  for (let made = 0; made < accesses; made++) {
    const { done, value } = steps.next();
    if (!done && value !== BARRIER) continue;
    invocation.isReady = false;
    if (done) workgroup.running--;
    else workgroup.waiting.push(invocation);
    if (workgroup.waiting.length === workgroup.running)
      for (const released of workgroup.waiting.splice(0)) released.isReady = true;
    return;
  }
}

function decode(contents, type) {
  const bytes = new ArrayBuffer(bufferBytes(contents));
  writeContents(contents, bytes);
  if (contents.texture) return [...new Uint8Array(bytes)];
  const [view, scalars] = [new DataView(bytes), scalarsIn(type)];
  return range(bytes.byteLength / 4).map((word) => view[READERS[scalars[word % scalars.length]]](4 * word, true));
}

function threeOf([x, y = 1, z = 1]) {
  return [x, y, z];
}

function pointsIn([width, height, depth]) {
  return range(depth).flatMap((z) => range(height).flatMap((y) => range(width).map((x) => [x, y, z])));
}
