import { range } from '../../../util/collections.js';
import { type Node, walk } from '../../syntax/tree.js';
import { subgroupCallFinder } from '../builtin-calls.js';
import { type CountedLoop, countedLoop, tripOf } from '../counted-loops.js';
import { isLoop, jumpsOutOf, withoutGuardJumps } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { braced, replacing } from '../text/render.js';
import type { Transform } from '../transform.js';

/** A longer body gains nothing from being repeated, and takes long to compile. */
const MOST_UNROLLED_CHARACTERS = 40_000;

/** Repeats the body of each innermost counted loop, and leaves the trips that remain to the loop as it was. */
export const unroll: Transform = {
  action: 'unroll loops',
  obstacle(kernel) {
    if (innermostLoops(kernel).length === 0) return 'has no loop';
    if (countedLoops(withoutContinues(kernel)).length > 0) return undefined;
    return 'has no innermost `for` that counts up to a fixed bound without a break or a subgroup call';
  },
  choices: () => ({ parameters: { unroll: [1, 2, 4, 8] }, unchanged: { unroll: 1 } }),
  isChosen: ({ unroll: factor = 1 }) => Number(factor) > 1,
  apply(given, config) {
    const [kernel, factor] = [withoutContinues(given), Number(config.unroll)];
    const edits = countedLoops(kernel)
      .filter(({ node }) => (node.end - node.start) * factor <= MOST_UNROLLED_CHARACTERS)
      .map((loop) => replacing(loop.node, unrolled(kernel, loop, factor)));
    return edits.length > 0 ? kernel.with(edits).noting(`loops unrolled by ${factor}`) : given;
  },
};

function innermostLoops(kernel: Kernel): Node[] {
  const hasLoop = kernel.finder(isLoop);
  const loops: Node[] = [];
  for (const fn of kernel.hotFunctions) {
    walk(fn.body, (node) => {
      if (isLoop(node) && !hasLoop(node.body)) loops.push(node);
    });
  }
  return loops;
}

function countedLoops(kernel: Kernel): CountedLoop[] {
  const usesSubgroup = subgroupCallFinder(kernel);
  // Invocations with different numbers of trips would reach the remainder at different times, and so part sooner.
  return innermostLoops(kernel)
    .flatMap((node) => countedLoop(kernel, node) ?? [])
    .filter(({ node, trips }) => trips !== undefined || !usesSubgroup(node));
}

function withoutContinues(kernel: Kernel): Kernel {
  const loops = innermostLoops(kernel).filter((node) => isLoop(node) && jumpsOutOf(node.body).has('continue'));
  return kernel.with(loops.map((node) => replacing(node, withoutGuardJumps(kernel.module, node))));
}

function unrolled(kernel: Kernel, loop: CountedLoop, factor: number): string {
  // A short loop of a known length goes altogether.
  const values = loop.values(2 * factor);
  if (values) return braced(values.map((value) => tripOf(kernel, loop, value)));
  const { node, counter, step, isInclusive, trips } = loop;
  const text = (part: Node | undefined): string => (part ? kernel.analysis.textOf(part) : '');
  const name = counter.name.text;
  // WGSL would read `k < n >> 1` as a template.
  const bound = text(loop.bound).includes('>') ? `(${text(loop.bound)})` : text(loop.bound);
  const condition = `${name} ${isInclusive ? '<=' : '<'} ${bound}`;
  const body = braced(
    range(factor).map((copy) => tripOf(kernel, loop, copy > 0 ? `${name} + ${copy * step}` : undefined)),
  );
  const update = `${name} += ${factor * step}`;
  if (trips !== undefined && trips % factor === 0) return `for (${text(counter)}; ${condition}; ${update}) ${body}`;
  // A difference, since a sum could wrap around.
  const hasRoom = `(${text(loop.bound)}) - ${name} ${isInclusive ? '>=' : '>'} ${(factor - 1) * step}`;
  return braced([
    `${text(counter)};`,
    `for (; (${condition}) && ${hasRoom}; ${update}) ${body}`,
    `for (; ${condition}; ${text(node.update)}) ${text(node.body)}`,
  ]);
}
