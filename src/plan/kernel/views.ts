import type { Slots } from '../../formula/operators.js';
import type { TextureShape } from '../../spec/job/texture-spec.js';
import type { Binding } from '../../spec/results/kernel.js';
import { quote } from '../../util/suggest.js';
import type { Resource } from '../../wgsl/reflect/resources.js';
import type { BufferPart } from './buffer-part.js';

const CUBE_FACES = 6;

type View = Pick<Binding, 'baseMipLevel' | 'mipLevelCount' | 'baseArrayLayer' | 'arrayLayerCount'>;

/** The levels and layers that a variable sees. Nothing, where that is the whole texture. */
export function viewOf(
  part: BufferPart,
  slots: Slots,
  { name, shape }: { name: string; shape: TextureShape },
  { variable, viewDimension, access }: Resource,
): View {
  const [levels, layers] = [shape.mipLevels ?? 1, shape.dimension === '2d' ? shape.size[2] : 1];
  // Some number waits on a device's limits.
  if (shape.size.some(Number.isNaN)) return { baseMipLevel: Number.NaN };
  const span = (base: keyof View, count: keyof View, unit: string, total: number, fixed: number | undefined) => {
    const first = part.get(base, slots, 0) ?? 0;
    const length = part.get(count, slots, 1) ?? fixed ?? total - first;
    if (fixed !== undefined && Math.abs(length - fixed) > 0)
      throw part.fault([count], `The variable ${quote(variable)} takes ${fixed} ${unit}(s), and not ${length}.`);
    if (!(first >= total || first + length > total)) return [first, length] as const;
    const last = first + Math.max(1, length) - 1;
    throw part.fault(
      first >= total ? [base] : [count, base],
      `The variable ${quote(variable)} would reach ${unit} ${last}, but ${quote(name)} has ${total}, counted from 0.`,
    );
  };
  const fixedLayers = viewDimension === 'cube' ? CUBE_FACES : viewDimension?.endsWith('array') ? undefined : 1;
  const [baseMipLevel, mipLevelCount] = span('baseMipLevel', 'mipLevelCount', 'mip level', levels, access && 1);
  const [baseArrayLayer, arrayLayerCount] = span('baseArrayLayer', 'arrayLayerCount', 'layer', layers, fixedLayers);
  if (viewDimension?.startsWith('cube')) {
    const cube = `The variable ${quote(variable)} is a ${viewDimension}`;
    const [width, height] = shape.size;
    if (width !== height)
      throw part.fault([], `${cube}, whose faces are square, but ${quote(name)} is ${width} by ${height}.`);
    if (arrayLayerCount % CUBE_FACES > 0)
      throw part.fault(['arrayLayerCount'], `${cube}, which takes a multiple of 6 layers, and not ${arrayLayerCount}.`);
  }
  const isWhole = mipLevelCount === levels && arrayLayerCount === layers;
  return isWhole ? {} : { baseMipLevel, mipLevelCount, baseArrayLayer, arrayLayerCount };
}
