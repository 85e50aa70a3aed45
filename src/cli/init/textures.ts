import { own, range } from '../../util/collections.js';
import type { Resource } from '../../wgsl/reflect/resources.js';
import type { Guess } from './data.js';
import type { Sizes } from './sizes.js';

const FORMATS: Record<string, string> = {
  f32: 'rgba8unorm',
  u32: 'rgba32uint',
  i32: 'rgba32sint',
  depth: 'depth32float',
};
const LAYERS: Record<string, number> = { '2d-array': 4, cube: 6, 'cube-array': 12 };
/** By the number of axes: the longest side that every device allows, and a table's side. */
const LONGEST_SIDES = [8192, 8192, 2048];
const TABLE_SIDES = [256, 256, 32];

/** How many axes a texture has, without its layers. */
export function axesOf({ viewDimension }: Resource): number {
  return viewDimension ? Number.parseInt(viewDimension, 10) || 2 : 0;
}

/** The problem's sizes where it has the texture's shape. Any other texture is taken for a table to look things up in. */
function sidesOf(resource: Resource, sizes: Sizes): { sides: (string | number)[]; isTable: boolean } {
  const axes = axesOf(resource);
  const named = range(axes).map((axis) => sizes.along(axis));
  const fits = (name: string | undefined): name is string =>
    name !== undefined && Number(sizes.problem[name]) <= (LONGEST_SIDES[axes - 1] as number);
  if (named.every(fits) && !resource.viewDimension?.startsWith('cube')) return { sides: named, isTable: false };
  return { sides: named.map(() => TABLE_SIDES[axes - 1] as number), isTable: true };
}

/** `mayFilter` is false where the shader has a depth texture, which a plain sampler must not filter. */
export function guessTexture(resource: Resource, sizes: Sizes, mayFilter: boolean): Guess {
  const { type, viewDimension = '2d', format, sampled = 'f32', isRead, isWritten } = resource;
  if (type === 'sampler') {
    const filters = { magFilter: 'linear', minFilter: 'linear' };
    const sampler = resource.compares ? { compare: 'less' } : mayFilter ? filters : {};
    return { spec: { sampler }, check: 'The filters are guesses.' };
  }
  const layers = own(LAYERS, viewDimension);
  const { sides, isTable } = sidesOf(resource, sizes);
  const texture = {
    format: format ?? FORMATS[resource.sampleType ?? sampled],
    size: layers ? [...sides, layers] : sides,
    ...(layers && { dimension: '2d' }),
  };
  const guessed = [...(format ? [] : ['The format is a guess.']), ...(isTable ? ['The size is a guess.'] : [])];
  return {
    spec: { texture, ...((isRead || !isWritten) && { fill: { random: {} } }), ...(isWritten && { output: true }) },
    check: guessed.join(' ') || undefined,
  };
}
