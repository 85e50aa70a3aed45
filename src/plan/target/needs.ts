import { bufferBytes, type Contents } from '../../data/contents.js';
import { featureToCreate, featureToStore, filtersOf, isDepth } from '../../data/texture-formats.js';
import type { TextureDimension } from '../../spec/job/texture-spec.js';
import type { LimitName } from '../../spec/results/device.js';
import type { Binding } from '../../spec/results/kernel.js';
import { at } from '../../util/collections.js';
import type { Dispatch, Transfer } from '../program.js';

/** `what` starts a sentence. `amount` is undefined where the source does not show it. */
export interface LimitNeed {
  limit: LimitName;
  what: string;
  amount: number | undefined;
}

export interface FeatureNeed {
  feature: string;
  what: string;
}

export interface LanguageNeed {
  languageFeature: string;
}

/** One thing that a config asks of a device. */
export type Need = LimitNeed | FeatureNeed | LanguageNeed;

/** Whether an amount asks for more than a limit's value gives. Of alignments, the smaller asks for more. */
export function exceeds(limit: string, amount: number, value: number): boolean {
  return limit.startsWith('min') ? amount < value : amount > value;
}

/** No device asks for a coarser one. */
const DEFAULT_ALIGNMENT = 256;

const SIDE_LIMITS: Record<TextureDimension, LimitName[]> = {
  '1d': ['maxTextureDimension1D'],
  '2d': ['maxTextureDimension2D', 'maxTextureDimension2D', 'maxTextureArrayLayers'],
  '3d': ['maxTextureDimension3D', 'maxTextureDimension3D', 'maxTextureDimension3D'],
};

const COUNT_LIMITS: [LimitName, string, Binding['type'][]][] = [
  ['maxUniformBuffersPerShaderStage', 'uniform buffers', ['uniform']],
  ['maxStorageBuffersPerShaderStage', 'storage buffers', ['storage', 'read-only-storage']],
  ['maxSampledTexturesPerShaderStage', 'sampled textures', ['texture']],
  ['maxStorageTexturesPerShaderStage', 'storage textures', ['storage-texture']],
  ['maxSamplersPerShaderStage', 'samplers', ['sampler']],
];

/** `boundAs` is undefined for a buffer that is not bound whole, such as that of an indirect dispatch. */
export function* bufferNeeds(name: string, contents: Contents, boundAs?: Binding['type']): Generator<LimitNeed> {
  const { texture } = contents;
  if (texture) {
    for (const [axis, limit] of SIDE_LIMITS[texture.dimension].entries())
      yield { limit, what: `The size of texture "${name}" in ${'xyz'[axis]}`, amount: at(texture.size, axis) };
    return;
  }
  const size = { what: `The size of buffer "${name}" in bytes`, amount: bufferBytes(contents) };
  if (boundAs) yield { limit: bindingLimit(boundAs), ...size };
  yield { limit: 'maxBufferSize', ...size };
}

function bindingLimit(type: Binding['type']): LimitName {
  return type === 'uniform' ? 'maxUniformBufferBindingSize' : 'maxStorageBufferBindingSize';
}

function* rangeNeeds({ variable, type, offset = 0, size }: Binding): Generator<LimitNeed> {
  yield { limit: bindingLimit(type), what: `The size in bytes of the range of "${variable}"`, amount: size };
  const rest = offset % DEFAULT_ALIGNMENT;
  if (rest === 0) return;
  yield {
    limit: type === 'uniform' ? 'minUniformBufferOffsetAlignment' : 'minStorageBufferOffsetAlignment',
    what: `The alignment of offset ${offset}, at which "${variable}" is bound,`,
    // Its lowest set bit.
    amount: rest & -rest,
  };
}

export function* transferNeeds({ from, to }: Transfer, contentsOf: (buffer: string) => Contents): Generator<LimitNeed> {
  for (const { buffer } of from ? [from, to] : [to]) yield* bufferNeeds(buffer, contentsOf(buffer));
}

/** Those of its bindings and its grid. */
export function* dispatchNeeds(
  { workgroups, indirect, immediate, bindings }: Dispatch,
  contentsOf: (buffer: string) => Contents,
): Generator<LimitNeed> {
  for (const bound of bindings) {
    const { buffer, type, group, binding, size } = bound;
    if (size !== undefined) yield* rangeNeeds(bound);
    if (type !== 'sampler') yield* bufferNeeds(buffer, contentsOf(buffer), size === undefined ? type : undefined);
    yield { limit: 'maxBindGroups', what: 'The number of bind groups', amount: group + 1 };
    yield { limit: 'maxBindingsPerBindGroup', what: 'The number of bindings in a group', amount: binding + 1 };
  }
  if (immediate)
    yield { limit: 'maxImmediateSize', what: `The size of "${immediate.variable}" in bytes`, amount: immediate.size };
  if (indirect) yield* bufferNeeds(indirect.buffer, contentsOf(indirect.buffer));
  for (const [axis, amount] of workgroups.entries())
    yield { limit: 'maxComputeWorkgroupsPerDimension', what: `The workgroup count in ${'xyz'[axis]}`, amount };
  for (const [limit, what, types] of COUNT_LIMITS)
    yield { limit, what: `The number of ${what}`, amount: bindings.filter(({ type }) => types.includes(type)).length };
}

/** `meets` says whether the shader may read a texture through a sampler. */
export function* textureNeeds(
  bindings: Binding[],
  meets: (texture: string, sampler: string) => boolean,
): Generator<FeatureNeed> {
  const filtering = bindings.filter(({ sampler }) => sampler && filtersOf(sampler).includes('linear'));
  for (const { variable, format, access } of bindings) {
    if (!format) continue;
    const feature = access ? featureToStore(format, access) : featureToCreate(format);
    if (feature) yield { feature, what: `The ${access ?? 'sampled'} ${format} texture "${variable}"` };
    if (
      !access &&
      format.endsWith('32float') &&
      !isDepth(format) &&
      filtering.some((sampler) => meets(variable, sampler.variable))
    )
      yield { feature: 'float32-filterable', what: `Linear filtering of the ${format} texture "${variable}"` };
  }
}
