import { onceEach } from '../../../util/collections.js';
import type { Edit } from '../../edited-text.js';
import { type Block, type Node, type Statement, walk } from '../../syntax/tree.js';
import { callsMayMove } from '../builtin-calls.js';
import { assignedIn } from '../counted-loops.js';
import { isLoop, jumpsOutOf } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { type MovableLoad, movableLoadsIn } from '../movable-loads.js';
import { braced, inserting, replacing, startWithComments } from '../text/render.js';
import type { Transform } from '../transform.js';
import { specialise } from './specialise.js';

/** With `invariant`, only loads that are the same in every trip of a loop move. With `all`, others also move up. */
type Level = 'invariant' | 'all';

/** In one function. More do not fit a thread's registers. */
const MOST_SCALARS = 128;
const MOST_STATEMENTS_PASSED = 64;

/** A load that is to be made ahead of a statement. `guard` has it made only where the original would make it. */
interface Move {
  load: MovableLoad;
  before: Statement;
  guard?(loading: string): string;
}

/** Loads read-only memory sooner than the source does. Drivers seldom move a load out of a loop, or past one. */
export const hoist: Transform = {
  action: 'hoist loads',
  obstacle: (kernel) => (levelsOf(kernel).length > 0 ? undefined : 'has no load that can be made sooner'),
  choices: (kernel) => ({ parameters: { hoist: ['none', ...levelsOf(kernel)] }, unchanged: { hoist: 'none' } }),
  isChosen: (config) => config.hoist === 'invariant' || config.hoist === 'all',
  apply(kernel, config) {
    const fresh = kernel.namer();
    const edits = movesIn(kernel, config.hoist as Level).flatMap(({ load, before, guard }): Edit[] => {
      const source = kernel.flow.effects.rootOf(load.node)?.name.text ?? 'texel';
      const { declaration, loading, use } = load.heldIn(fresh(`hoisted_${source}`));
      const ahead = `${declaration}\n${guard?.(loading) ?? loading}\n`;
      return [inserting(startWithComments(kernel.module, before), ahead), replacing(load.node, use)];
    });
    return edits.length > 0 ? kernel.with(edits).noting('loads hoisted') : kernel;
  },
};

/** Specialising can give a loop the known length that lets its loads move. */
const levelsOf = onceEach((original: Kernel): Level[] => {
  const kernel = specialise.obstacle(original) ? original : specialise.apply(original, { specialise: 'all' }, original);
  const moves = movesIn(kernel, 'all');
  // Those out of loops are taken first at either level, and only they have a guard.
  const [invariant, all] = [moves.filter(({ guard }) => guard).length, moves.length];
  return all === 0 ? [] : invariant > 0 && invariant < all ? ['invariant', 'all'] : ['all'];
});

function movesIn(kernel: Kernel, level: Level): Move[] {
  return [...kernel.hotFunctions].flatMap((fn) => {
    const blocks: Block[] = [];
    walk(fn.body, (node) => void (node.kind === 'block' && blocks.push(node)));
    const moves: Move[] = [];
    let room = MOST_SCALARS;
    const take = (found: Move[]): void => {
      for (const move of found) {
        const { node, scalars } = move.load;
        if (scalars > room || moves.some(({ load }) => load.node.start < node.end && node.start < load.node.end))
          continue;
        room -= scalars;
        moves.push(move);
      }
    };
    for (const statement of blocks.flatMap(({ statements }) => statements)) take(outOfLoop(kernel, statement));
    if (level === 'all') for (const block of blocks) take(upIn(kernel, block));
    return moves;
  });
}

function outOfLoop(kernel: Kernel, loop: Statement): Move[] {
  if (loop.kind !== 'for' && loop.kind !== 'while') return [];
  const { analysis } = kernel;
  const { condition } = loop;
  const initializer = loop.kind === 'for' ? loop.initializer : undefined;
  // The guard works the loop's first test out once more, and must agree with it.
  if (!condition || !callsMayMove(kernel, condition) || (initializer && initializer.kind !== 'var')) return [];
  if (initializer?.initializer && !callsMayMove(kernel, initializer.initializer)) return [];
  const changed = assignedIn(kernel, loop);
  if (initializer) changed.add(initializer);
  const guard = (loading: string): string => {
    const test = `if (${analysis.textOf(condition)}) ${braced([loading])}`;
    return initializer ? braced([`${analysis.textOf(initializer)};`, test]) : test;
  };
  return movableLoadsIn(kernel, loop.body)
    .filter(({ inputs }) => ![...inputs].some((input) => changed.has(input)))
    .map((load) => ({ load, before: loop, guard }));
}

const controlFinder = onceEach((kernel: Kernel): ((root: Node) => boolean) =>
  kernel.finder((node) => isLoop(node) || node.kind === 'if' || node.kind === 'switch'),
);

/** Each load goes to where its inputs are first known, if that takes it past a loop or a branch. */
function upIn(kernel: Kernel, { statements }: Block): Move[] {
  const hasControl = controlFinder(kernel);
  const traitsOf = onceEach((statement: Statement) => ({
    changed: assignedIn(kernel, statement),
    mayLeave: jumpsOutOf(statement).size > 0,
    isControl: hasControl(statement),
  }));
  return statements.flatMap((own, index) =>
    movableLoadsIn(kernel, own).flatMap((load) => {
      const changesInput = (statement: Statement): boolean =>
        [...load.inputs].some((input) => input === statement || traitsOf(statement).changed.has(input));
      const earlier = statements.slice(Math.max(0, index - MOST_STATEMENTS_PASSED), index);
      const passed = earlier.slice(earlier.findLastIndex((each) => traitsOf(each).mayLeave || changesInput(each)) + 1);
      const [before] = passed;
      return before && !changesInput(own) && passed.some((each) => traitsOf(each).isControl) ? { load, before } : [];
    }),
  );
}
