import type { Slots } from '../../formula/operators.js';
import type { Variables } from '../../space/variables.js';
import { describePlace } from '../../wgsl/edited-text.js';
import { analyse } from '../../wgsl/semantics/analyse.js';
import type { Declared } from '../../wgsl/semantics/scopes.js';
import { type Module, walk } from '../../wgsl/syntax/tree.js';
import type { Shader } from './shader.js';

/** Finding a line takes a pass over the source. */
const MOST_NAMES = 8;

interface Config {
  variables: Variables;
  slots: Slots;
  shader: Shader;
  /** The slots that a directive or a macro read. */
  filledIn: ReadonlySet<number>;
  /** The slots that reach the shader in any way: in its text, or in a buffer's value. */
  delivered: number[];
}

/** Describes the job's names that a function declares for itself, so that the job's value has no effect there. */
export function hiddenValues({ variables, slots, shader, filledIn, delivered }: Config): string[] {
  const { module } = shader;
  const analysis = analyse(module);
  const reaching = new Set([...variables.axesOf(delivered), ...variables.variantAxes]);
  const directed = new Set([...variables.axesOf(filledIn), ...variables.variantAxes]);
  const found = new Map<string, { local: Declared; isLost: boolean }>();
  const consider = (local: Declared, slot: number): void => {
    const axes = variables.axesOf([slot]);
    // One that is worked out at run time may well carry the value, as `let GROUPS = groups.x` does.
    if ('initializer' in local && local.initializer && analysis.stageOf(local.initializer) === 'runtime') return;
    // A problem's names, such as n, are too common to suspect where the value gets through elsewhere.
    if (axes.length === 0 && delivered.includes(slot)) return;
    const isLost = variables.parameters.some((own, axis) => own.slot === slot && !reaching.has(axis));
    const fixed = fixedValue(local, module);
    const differs =
      fixed !== undefined &&
      (Math.fround(fixed) !== Math.fround(Number(slots[slot])) || axes.some((axis) => !directed.has(axis)));
    if (isLost || (differs && !filledIn.has(slot))) found.set(local.name.text, { local, isLost });
  };
  walk(module, (node) => {
    if (node.kind !== 'let' && node.kind !== 'var' && node.kind !== 'const' && node.kind !== 'parameter') return;
    const slot = variables.scope.names.get(node.name.text);
    if (slot !== undefined && !found.has(node.name.text) && !analysis.isAtModuleScope(node)) consider(node, slot);
  });
  return [...found].slice(0, MOST_NAMES).map(([name, { local, isLost }]) => {
    const place = describePlace(shader.placeOf(local.name.start));
    const effect = isLost ? 'does not reach the shader' : 'does not reach the shader there';
    return `${place} declares a local ${name}, so the job's ${name} ${effect}. Remove that declaration, or rename one of the two.`;
  });
}

/** The value of a `const` or `let` that is made of literals alone. */
function fixedValue(local: Declared, module: Module): number | undefined {
  if ((local.kind !== 'const' && local.kind !== 'let') || !local.initializer) return undefined;
  const analysis = analyse(module);
  let isFixed = true;
  walk(local.initializer, (node) => {
    if (node.kind === 'identifier' && !analysis.isBuiltin(node)) isFixed = false;
  });
  const value = isFixed ? analysis.valueOf(local.initializer) : undefined;
  return value === undefined || typeof value === 'object' ? undefined : Number(value);
}
