import type { Gpu, PatchKernel, Variant } from '../patch/schema.js';
import type { Reason } from './counts.js';
import { checksumOf, kindOf } from './format.js';

const SOFTWARE = /llvmpipe|swiftshader|software|\bwarp\b|basic.render/i;

/** A grid's variant, and why it cannot run on a device if it cannot. */
export interface Choice {
  variant: Variant;
  reason: Reason | undefined;
}

export function gpuOf(device: GPUDevice): Gpu {
  const {
    vendor = '',
    architecture = '',
    device: name = '',
    description,
    isFallbackAdapter,
  } = device.adapterInfo ?? {};
  const software = isFallbackAdapter || SOFTWARE.test(`${architecture} ${name} ${description}`);
  return { vendor, architecture, name, software };
}

/** One for each original grid. A variant that can run goes first, and then one for this kind of GPU. */
export function chooseVariants(device: GPUDevice, variants: Variant[], anyGpu: boolean): Choice[] {
  const kind = kindOf(gpuOf(device));
  const byGrid = new Map<string, Choice & { rank: number }>();
  for (const variant of variants) {
    const isOwnKind = kindOf(variant.gpu) === kind;
    const reason = isOwnKind || anyGpu ? lackOf(device, variant) : 'gpu';
    const rank = (reason ? 0 : 2) + Number(isOwnKind);
    const grid = `${variant.originalWorkgroups}`;
    if (rank >= (byGrid.get(grid)?.rank ?? 0)) byGrid.set(grid, { variant, reason, rank });
  }
  return [...byGrid.values()];
}

function lackOf({ limits, features }: GPUDevice, { requires, workgroups }: Variant): Reason | undefined {
  const needs = Object.entries(requires.limits);
  needs.push(['maxComputeWorkgroupsPerDimension', Math.max(...workgroups)]);
  const meets = ([name, needed]: [string, number]): boolean => {
    const limit = Reflect.get(limits, name);
    return name.startsWith('min') ? limit <= needed : limit >= needed;
  };
  if (!needs.every(meets)) return 'limits';
  return requires.features.every((feature) => features.has(feature)) ? undefined : 'features';
}

/**
 * Whether tuning has already compiled this very variant as the device would. Only Dawn gives an adapter's name, and
 * a device without the core feature has lower limits than those that `requires` takes for granted.
 */
export function wasCompiledFor(device: GPUDevice, kernel: PatchKernel, variant: Variant): boolean {
  const plain = ({ name }: Gpu): string => name.toLowerCase().replace(/[^a-z\d]/g, '');
  const name = plain(gpuOf(device));
  return (
    name !== '' &&
    name === plain(variant.gpu) &&
    device.features.has('core-features-and-limits') &&
    variant.checksum === checksumOf(kernel, variant)
  );
}
