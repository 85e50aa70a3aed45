import { at, cached, onceEach, range } from '../../../util/collections.js';
import { AXES } from '../../flow/workgroup-use.js';
import { withoutGuardJumps } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { braced, replacing } from '../text/render.js';
import { type Invocation, type Tiling, vector } from '../tiling.js';
import { guardFunctions } from './edges.js';
import { MergedFunctions, withCallees } from './merged-functions.js';

/** The merged form of an invocation's function. It takes each axis's ids, and then the other arguments. */
interface Fused {
  name: string;
  /** The variable that it sets where its lanes part, if they can. */
  diverged?: string;
  texts: string[];
}

/** The statements of an entry point whose threads each do several invocations, and the declarations that they need. */
export function mergedThread(
  invocation: Invocation,
  tiling: Tiling,
  mergesEdges: boolean,
): { body: string[]; helpers: string[] } {
  const { kernel, name, moreArguments } = invocation;
  const strides = tiling.size.map((side, axis) => (tiling.isStrided[axis] ? side : 1));
  // From the first lane's id to the last one's.
  const reach = tiling.merged.map((count, axis) => (count - 1) * at(strides, axis));
  const id = vector(AXES.map((letter, axis) => (reach[axis] ? letter : `first.${letter}`)));
  const forEachLane = (statements: string[]): string[] =>
    AXES.reduce((inner, letter, axis) => {
      const end = `min(first.${letter} + ${at(reach, axis) + 1}, extent.${letter})`;
      const step = strides[axis] === 1 ? '++' : ` += ${strides[axis]}`;
      return reach[axis]
        ? [`for (var ${letter} = first.${letter}; ${letter} < ${end}; ${letter}${step}) ${braced(inner)}`]
        : inner;
    }, statements);
  const oneByOne = forEachLane([`${name}(${id}${moreArguments});`]);

  const fused = cached(fusedForms(invocation), String(tiling.merged), () => [fuse(invocation, tiling.merged)])[0];
  if (!fused) return { body: oneByOne, helpers: [] };
  const together = (clamped: (id: string, letter: string) => string): string[] => {
    const ids = AXES.map((letter, axis) =>
      range(at(tiling.merged, axis))
        .map((lane) =>
          lane > 0 ? clamped(`first.${letter} + ${lane * at(strides, axis)}`, letter) : `first.${letter}`,
        )
        .join(', '),
    );
    return [
      `${fused.name}(\n${ids.join(',\n')}${moreArguments},\n);`,
      fused.diverged ? `if (!${fused.diverged}) { return; }` : 'return;',
    ];
  };
  const whole = `if (all(first + ${vector(reach)} < extent)) ${braced(together((each) => each))}`;
  const fallback = ['// Lanes that differ are run one by one.', ...oneByOne];
  if (!mergesEdges) return { body: [whole, ...fallback], helpers: fused.texts };

  const guard = guardFunctions(kernel, kernel.functionNamed(name));
  const again = together((each, letter) => `min(${each}, last.${letter})`);
  const edge = [
    '// At an edge, the lanes that have no work repeat the last one that has.',
    'var last = first;',
    'var count = 0u;',
    ...forEachLane([`if (${guard.name}(${id}${moreArguments})) ${braced([`last = max(last, ${id});`, 'count++;'])}`]),
    `let sides = (last - first) / ${vector(strides)} + 1;`,
    `if (count == sides.x * sides.y * sides.z) ${braced([...(fused.diverged ? [`${fused.diverged} = false;`] : []), ...again])}`,
  ];
  return { body: [whole, ...edge, ...fallback], helpers: [...fused.texts, ...guard.texts] };
}

const fusedForms = onceEach((_invocation: Invocation) => new Map<string, [Fused | undefined]>());

/** The merged functions are written from these plainer forms of the source. The second also has no `return;` to leave by. */
const withoutContinues = onceEach((kernel: Kernel) => plainer(kernel, false));
const withoutReturns = onceEach((kernel: Kernel) => plainer(kernel, true));

function plainer(kernel: Kernel, alsoReturns: boolean): Kernel {
  const functions = [...kernel.flow.effects.functions];
  return kernel.with(functions.map((fn) => replacing(fn, withoutGuardJumps(kernel.module, fn, alsoReturns))));
}

function fuse({ kernel, name }: Invocation, counts: number[]): Fused | undefined {
  for (const plain of [withoutContinues, withoutReturns]) {
    const functions = new MergedFunctions(plain(kernel), counts);
    const root = functions.callee(plain(kernel).functionNamed(name), ['id'], functions.lanes.axes, true);
    if (!root || (functions.hasUnmergedCall && plain === withoutContinues)) continue;
    const diverged = root.mayDiverge ? functions.diverged : undefined;
    const texts = withCallees(root).map(({ text }) => text);
    return { name: root.name, diverged, texts: diverged ? [`var<private> ${diverged}: bool;`, ...texts] : texts };
  }
  return undefined;
}
