import { range } from '../../util/collections.js';
import type { Resource } from '../../wgsl/reflect/resources.js';
import type { Guess } from './data.js';
import type { Sizes } from './sizes.js';

const FORMATS: Record<string, string> = { f32: 'rgba8unorm', u32: 'rgba32uint', i32: 'rgba32sint' };
const LAYERS = 4;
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

export function guessTexture(resource: Resource, sizes: Sizes): Guess {
  const { type, viewDimension = '2d', format, sampled = 'f32', isRead, isWritten } = resource;
  if (type === 'sampler') {
    return { spec: { sampler: { magFilter: 'linear', minFilter: 'linear' } }, check: 'The filters are guesses.' };
  }
  const isArray = viewDimension === '2d-array';
  const { sides, isTable } = sidesOf(resource, sizes);
  const size = isArray ? [...sides, LAYERS] : sides;
  const texture = { format: format ?? FORMATS[sampled], size, ...(isArray && { dimension: '2d' }) };
  const guessed = [...(format ? [] : ['The format is a guess.']), ...(isTable ? ['The size is a guess.'] : [])];
  return {
    spec: { texture, ...((isRead || !isWritten) && { fill: { random: {} } }), ...(isWritten && { output: true }) },
    check: guessed.join(' ') || undefined,
  };
}
