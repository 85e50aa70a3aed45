import type { Config, Value } from '../../spec/schema.js';
import { grouped } from './expressions.js';
import type { Launch } from './launch.js';
import { floatFor, isPerThread, namesIn, roleOf } from './names.js';
import type { Shader, Tunable } from './shader.js';

/** By the number of axes that a workgroup has. */
const WORKGROUP_SIDES = [
  [32, 64, 128, 256],
  [4, 8, 16, 32],
  [2, 4, 8],
];
/** A smaller constant is more likely a filter's size than the problem's. */
const LEAST_SIZE = 64;
const UNKNOWN_LENGTH = 4;
const UNKNOWN_TUNING = [1, 2, 4];

/** What to tune, and what the shader needs besides. */
export interface Space {
  parameters: Record<string, Value[]>;
  /** The shader's own values, or those from -D. A parameter may have none. */
  default: Config;
  restrictions: string[];
  /** Names that have no value in the shader, and are neither sizes nor tuned. */
  constants: Config;
  /** Those of them whose values are made up. */
  guessed: string[];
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

/** The names that the lengths of arrays in workgroup, private or function memory depend on. Those must stay small. */
function namesOfLocalLengths({ writtenText, definitions }: Shader): Set<string> {
  const unbound = writtenText.replace(/var < (?:storage|uniform)[^;]*;|struct \w+ \{[^}]*\}/g, '');
  const names = new Set([...unbound.matchAll(/array < [^;={]*/g)].flatMap(([type]) => namesIn(type)));
  for (const name of names) for (const { text } of definitions.get(name) ?? []) names.add(text);
  return names;
}

export function guessSpace(shader: Shader, launches: Launch[], bounds: (string | undefined)[]): Space {
  const freed = freeLiteralSize(shader, launches);
  const space: Space = {
    parameters: {},
    default: {},
    restrictions: [],
    constants: { ...shader.settings },
    guessed: [],
    sizes: [],
    spare: {},
  };
  const tune = (name: string, values: number[], own: Value | undefined): void => {
    space.parameters[name] = [...new Set(own === undefined ? values : [...values, Number(own)])].sort((a, b) => a - b);
    if (own !== undefined) space.default[name] = own;
  };
  const localLengths = namesOfLocalLengths(shader);
  for (const { name, value, isFloat, isGiven, isFixed, text } of [...freed, ...shader.tunables.values()]) {
    const role = roleOf(name);
    const sized = launches.find(({ size }) => size.includes(name));
    const shapesGroup = launches.some(({ size }) => size.flatMap(namesIn).includes(name));
    const isFree = !isFloat && !isFixed && !text;
    const isTuned = shapesGroup || (isFree && (role === 'tuning' || isPerThread(name)));
    const isLarge = value === undefined ? !localLengths.has(name) : Number(value) >= LEAST_SIZE;
    if (sized) tune(name, WORKGROUP_SIDES[sized.size.filter((extent) => extent !== '1').length - 1] as number[], value);
    else if (isTuned && value === undefined) tune(name, shapesGroup ? [4, 8, 16] : UNKNOWN_TUNING, value);
    else if (isTuned && !isFloat && Number.isInteger(value) && Number(value) > 0)
      tune(name, [Number(value) / 2, Number(value) * 2].filter(Number.isInteger), value);
    else if (!isTuned && isFree && ((bounds.includes(name) && !localLengths.has(name)) || (role === 'size' && isLarge)))
      space.sizes.push(name);
    else if (value !== undefined && isGiven) space.constants[name] = value;
    else if (value !== undefined) space.spare[name] = [value];
    else {
      space.constants[name] =
        text ?? (localLengths.has(name) ? UNKNOWN_LENGTH : role === 'offset' ? 0 : floatFor(name));
      space.guessed.push(name);
    }
  }
  const products = launches
    .map(({ size }) => size.filter((extent) => extent !== '1'))
    .filter((size) => size.flatMap(namesIn).length > 0)
    .map((size) => `${size.map(grouped).join(' * ')} <= limits.maxComputeInvocationsPerWorkgroup`);
  space.restrictions = [...new Set(products)];
  return freed.length > 0 ? { ...space, replacement: freed.map(({ name }) => name) } : space;
}
