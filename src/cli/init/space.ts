import type { Config, Value } from '../../spec/schema.js';
import { grouped } from './expressions.js';
import type { Launch } from './launch.js';
import { floatFor, isPerThread, roleOf } from './names.js';
import { namesIn, type Shader, type Tunable } from './shader.js';

/** By the number of axes that a workgroup has. */
const WORKGROUP_SIDES = [
  [32, 64, 128, 256],
  [4, 8, 16, 32],
  [2, 4, 8],
];
/** A smaller constant is more likely a filter's size than the problem's. */
const LEAST_SIZE = 64;
const UNKNOWN_TUNING = [1, 2, 4];

/** What to tune, and what the shader needs besides. */
export interface Space {
  parameters: Record<string, Value[]>;
  default: Config;
  restrictions: string[];
  /** Names that have no value in the shader, and are neither sizes nor tuned. */
  constants: Config;
  /** The shader's names for the problem's sizes. */
  sizes: string[];
  /** More that could be tuned, with the shader's own values. */
  spare: Record<string, Value[]>;
  /** The names that stand in for a literal @workgroup_size. */
  replacement?: string[];
}

/** Gives the launches parameters in place of a literal size, where that cannot change the result. */
function freeLiteralSize(shader: Shader, launches: Launch[]): Tunable[] {
  const [first] = launches as [Launch];
  const isFree = ({ isSizeFree, size }: Launch): boolean =>
    isSizeFree && size.length === first.size.length && size.every((extent) => /^\d+$/.test(extent));
  if (!launches.every(isFree)) return [];
  const tunables = first.size.map((extent, axis) => {
    let name = first.size.length === 1 ? 'WG' : `WG_${'XYZ'[axis]}`;
    while (shader.words.has(name)) name = `TUNED_${name}`;
    return { name, value: Number(extent) };
  });
  for (const launch of launches) launch.size = tunables.map(({ name }) => name);
  return tunables;
}

export function guessSpace(shader: Shader, launches: Launch[], bounds: (string | undefined)[]): Space {
  const freed = freeLiteralSize(shader, launches);
  const space: Space = { parameters: {}, default: {}, restrictions: [], constants: {}, sizes: [], spare: {} };
  const tune = (name: string, values: number[], own: number): void => {
    space.parameters[name] = [...new Set([...values, own])].sort((a, b) => a - b);
    space.default[name] = own;
  };
  for (const { name, value, isFloat } of [...freed, ...shader.tunables.values()]) {
    const role = roleOf(name);
    const sized = launches.find(({ size }) => size.includes(name));
    const shapesGroup = launches.some(({ size }) => size.flatMap(namesIn).includes(name));
    const isCount = !isFloat && Number.isInteger(value) && Number(value) > 0;
    if (sized) {
      const sides = WORKGROUP_SIDES[sized.size.filter((extent) => extent !== '1').length - 1] as number[];
      tune(name, sides, Number(value ?? sides[1]));
    } else if (shapesGroup || (!isFloat && (role === 'tuning' || isPerThread(name)))) {
      const own = Number(value);
      if (value === undefined) tune(name, shapesGroup ? [4, 8, 16] : UNKNOWN_TUNING, shapesGroup ? 8 : 1);
      else if (isCount) tune(name, [own / 2, own * 2].filter(Number.isInteger), own);
      else space.spare[name] = [value];
    } else if (
      !isFloat &&
      (bounds.includes(name) || (role === 'size' && (value === undefined || Number(value) >= LEAST_SIZE)))
    )
      space.sizes.push(name);
    else if (value !== undefined) space.spare[name] = [value];
    else space.constants[name] = role === 'type' ? 'f32' : role === 'offset' ? 0 : floatFor(name);
  }
  for (const name of shader.switches) space.spare[name] = [false, true];
  const products = launches
    .map(({ size }) => size.filter((extent) => extent !== '1'))
    .filter((size) => size.flatMap(namesIn).length > 0)
    .map((size) => `${size.map(grouped).join(' * ')} <= limits.maxComputeInvocationsPerWorkgroup`);
  space.restrictions = [...new Set(products)];
  return freed.length > 0 ? { ...space, replacement: freed.map(({ name }) => name) } : space;
}
