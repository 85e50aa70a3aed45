import { allowsStorage, filtersOf, isDepth, MAX_MIP_LEVELS, texelOf } from '../../data/texture-formats.js';
import { below, invalid } from '../../spec/invalid.js';
import type { BufferSpec, TextureSpec } from '../../spec/job/buffer-spec.js';
import type { SamplerSpec, TextureDimension, TextureShape } from '../../spec/job/texture-spec.js';
import type { Binding } from '../../spec/results/kernel.js';
import { quote } from '../../util/suggest.js';
import type { Resource } from '../../wgsl/reflect/resources.js';

const DEFAULT_LOD_MAX = 32;

function dimensionOf({ dimension, size }: TextureSpec): TextureDimension {
  return dimension ?? (`${size.length}d` as TextureDimension);
}

/** `sides` are the values of `texture.size`. */
export function shapeOf(texture: TextureSpec, sides: number[], mipLevels: number, pointer: string): TextureShape {
  const [width = 1, height = 1, depth = 1] = sides;
  const dimension = dimensionOf(texture);
  if (dimension === '1d' && height * depth > 1)
    throw invalid(below(pointer, 'size'), 'A 1d texture has only a width. Remove the other sizes.');
  const { format } = texture;
  if (isDepth(format) && dimension !== '2d')
    throw invalid(
      below(pointer, 'dimension'),
      `A depth texture is 2d, and this is ${dimension}. Set "dimension": "2d".`,
    );
  // It waits on a device's limits, and so does the texture's size.
  if (Number.isNaN(mipLevels)) return { format, dimension, size: [Number.NaN, height, depth] };
  const longest = { '1d': 1, '2d': Math.max(width, height), '3d': Math.max(width, height, depth) }[dimension];
  const most = Math.min(MAX_MIP_LEVELS, Number.isNaN(longest) ? MAX_MIP_LEVELS : 1 + Math.floor(Math.log2(longest)));
  if (mipLevels > most) {
    const message = `A ${dimension} texture of ${sides.join(' by ')} has at most ${most} mip level(s), and not ${mipLevels}.`;
    throw invalid(below(pointer, 'mipLevels'), message);
  }
  return { format, dimension, size: [width, height, depth], ...(mipLevels > 1 && { mipLevels }) };
}

export function checkSampler(sampler: SamplerSpec, pointer: string): void {
  const { lodMinClamp = 0, lodMaxClamp = DEFAULT_LOD_MAX, maxAnisotropy = 1 } = sampler;
  if (lodMaxClamp < lodMinClamp)
    throw invalid(below(pointer, 'lodMinClamp'), `lodMinClamp is over lodMaxClamp (${lodMaxClamp}). Lower it.`);
  if (maxAnisotropy > 1 && filtersOf(sampler).includes('nearest'))
    throw invalid(below(pointer, 'maxAnisotropy'), 'Over 1, it needs all three filters to be "linear".');
}

/** Throws where an entry of `buffers`, at `pointer`, is not of the kind that a variable takes. */
export function checkFit(resource: Resource, { texture, sampler }: BufferSpec, pointer: string, isView: boolean): void {
  const { type, viewDimension, format, access, sampled, sampleType, compares = false } = resource;
  const variable = `The variable ${quote(resource.variable)}`;
  const wanted = type === 'sampler' ? 'sampler' : viewDimension ? 'texture' : 'buffer';
  const given = sampler ? 'sampler' : texture ? 'texture' : 'buffer';
  if (wanted !== given) {
    const fields = wanted === 'buffer' ? 'a type and a length, or a value' : `the field "${wanted}"`;
    throw invalid(pointer, `${variable} is a ${wanted}, but this is a ${given}. Give it ${fields}.`);
  }
  if (sampler && compares !== (sampler.compare !== undefined)) {
    const cause = compares
      ? 'is a sampler_comparison. Give this a "compare".'
      : 'is a plain sampler. Remove "compare".';
    throw invalid(below(pointer, 'sampler', 'compare'), `${variable} ${cause}`);
  }
  if (!texture) return;
  const refuse = (field: keyof TextureSpec, cause: string): never => {
    throw invalid(below(pointer, 'texture', field), `${variable} ${cause}`);
  };
  const dimension = viewDimension === '1d' || viewDimension === '3d' ? viewDimension : '2d';
  if (dimension !== dimensionOf(texture))
    refuse('dimension', `is ${viewDimension}, but this is ${dimensionOf(texture)}. Set "dimension": "${dimension}".`);
  if (viewDimension === '2d' && !isView && (texture.size[2] ?? 1) !== 1)
    refuse(
      'size',
      'is 2d, but this has layers. Remove the third size, declare a 2d_array, or bind a view of one layer.',
    );
  if (format && format !== texture.format) refuse('format', `is ${format}, but this is ${texture.format}.`);
  if (access && !allowsStorage(texture.format, access))
    refuse('format', `is ${access}, which WebGPU does not allow for ${texture.format}. Choose another format.`);
  if (sampleType && !isDepth(texture.format)) refuse('format', `is a depth texture, but this is ${texture.format}.`);
  const held = texelOf(texture.format).sampled;
  if (sampled && sampled !== held) refuse('format', `reads ${sampled}, but ${texture.format} is read as ${held}.`);
}

/** What a bind group layout needs to know of a texture or a sampler. Nothing, for a buffer. */
export function handleFields(
  { viewDimension, access, sampleType }: Resource,
  { texture, sampler }: BufferSpec,
): Partial<Binding> {
  if (texture)
    return { format: texture.format, viewDimension, ...(access && { access }), ...(sampleType && { sampleType }) };
  return sampler ? { sampler } : {};
}
