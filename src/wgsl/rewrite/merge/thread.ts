import { at, range } from '../../../util/collections.js';
import { AXES } from '../../flow/workgroup-use.js';
import { type Invocation, vector } from '../detach.js';
import { braced } from '../text/render.js';
import type { Tiling } from '../tiling.js';
import { guardFunctions } from './edges.js';
import { fuse } from './fuse.js';

/** The statements of an entry point whose threads each do several invocations, and the declarations that they need. */
export function mergedThread(
  invocation: Invocation,
  tiling: Tiling,
  mergesEdges: boolean,
): { body: string[]; helpers: string[] } {
  const { kernel, name, moreArguments } = invocation;
  const strides = tiling.size.map((side, axis) => (tiling.isStrided && axis === 0 ? side : 1));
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

  const fused = fuse(invocation, { counts: tiling.merged, given: ['id'], mayRestart: true });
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
