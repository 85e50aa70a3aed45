import { range } from '../../util/collections.js';
import type { Resource } from '../../wgsl/reflect/resources.js';
import type { Guess } from './data.js';
import type { Sizes } from './sizes.js';

const FORMATS: Record<string, string> = { f32: 'rgba8unorm', u32: 'rgba32uint', i32: 'rgba32sint' };
const LAYERS = 4;

export function guessTexture(resource: Resource, sizes: Sizes): Guess {
  const { type, viewDimension = '2d', format, sampled = 'f32', isRead, isWritten } = resource;
  if (type === 'sampler') {
    return { spec: { sampler: { magFilter: 'linear', minFilter: 'linear' } }, check: 'The filters are guesses.' };
  }
  const isArray = viewDimension === '2d-array';
  const size = range(isArray ? 3 : Number.parseInt(viewDimension, 10)).map((axis) => sizes.along(axis) ?? LAYERS);
  const texture = { format: format ?? FORMATS[sampled], size, ...(isArray && { dimension: '2d' }) };
  return {
    spec: { texture, ...((isRead || !isWritten) && { fill: { random: {} } }), ...(isWritten && { output: true }) },
    check: format ? undefined : 'The format is a guess.',
  };
}
