import { overLimit, TrialFault } from '../../spec/faults.js';
import { at } from '../../util/collections.js';

const FEATURES_BY_EXTENSION: Record<string, string> = { f16: 'shader-f16' };

function numbersIn(message: string, pattern: RegExp): number[] | undefined {
  return pattern.exec(message)?.slice(1).map(Number);
}

/** Dawn reports a passed limit or a missing feature as a validation error like any other; only its words differ. */
export function throwIfUnsupported(message: string): void {
  const sizes = numbersIn(message, /workgroup_size\((\d+), (\d+), (\d+)\).*maximum allowed \((\d+), (\d+), (\d+)\)/);
  if (sizes) {
    const axis = [0, 1, 2].find((axis) => at(sizes, axis) > at(sizes, axis + 3)) ?? 0;
    const limit = `maxComputeWorkgroupSize${'XYZ'[axis]}`;
    throw overLimit(`The workgroup size in ${'xyz'[axis]}`, limit, at(sizes, axis + 3), at(sizes, axis));
  }
  const invocations = numbersIn(message, /workgroup invocations \((\d+)\).*maximum allowed \((\d+)\)/);
  if (invocations) {
    const limit = 'maxComputeInvocationsPerWorkgroup';
    throw overLimit('The number of invocations in a workgroup', limit, at(invocations, 1), at(invocations, 0));
  }
  const storage = numbersIn(message, /workgroup storage \((\d+) bytes\).*maximum allowed \((\d+) bytes\)/);
  if (storage) {
    throw overLimit('Workgroup memory in bytes', 'maxComputeWorkgroupStorageSize', at(storage, 1), at(storage, 0));
  }
  const subgroup = numbersIn(message, /subgroup_size attribute \((\d+)\).*allowed range \(\[(\d+), (\d+)\]\)/);
  if (subgroup) {
    const [requested, least, most] = [at(subgroup, 0), at(subgroup, 1), at(subgroup, 2)];
    if (requested > most) throw overLimit('The subgroup size', 'subgroupMaxSize', most, requested);
    const under = `The subgroup size is ${requested}, under subgroupMinSize (${least}).`;
    throw new TrialFault('unsupported', { message: under, limit: 'subgroupMinSize', value: least, requested });
  }
  const width = numbersIn(
    message,
    /workgroup_size \((\d+)\) must be a multiple of the device maxSubgroupSize \((\d+)\)/,
  );
  if (width) {
    const [requested, value] = [at(width, 0), at(width, 1)];
    const uneven = `With subgroup matrices, the workgroup size in x (${requested}) must be a multiple of subgroupMaxSize (${value}).`;
    throw new TrialFault('unsupported', { message: uneven, limit: 'subgroupMaxSize', value, requested });
  }
  const [, extension] = /(?:extension|feature) '(\w+)' is not (?:allowed|supported)/.exec(message) ?? [];
  if (extension) {
    const feature = FEATURES_BY_EXTENSION[extension] ?? extension.replaceAll('_', '-');
    throw new TrialFault('unsupported', { message: `The device lacks the feature ${feature}.`, feature });
  }
  if (/Subgroup matrix usage found which is not supported|Unknown configuration is/.test(message)) {
    throw new TrialFault('unsupported', { message: message.trim(), feature: 'chromium-experimental-subgroup-matrix' });
  }
}

/** A browser lists the extensions of WGSL that it has, so a source that `requires` another is told without its words. */
export function throwIfLanguageLacks(code: string): void {
  const offered = (globalThis as { navigator?: { gpu?: GPU } }).navigator?.gpu?.wgslLanguageFeatures;
  if (!offered) return;
  const required = [...code.matchAll(/^[ \t]*requires\s([\w\s,]{1,1000});/gm)].flatMap(
    ([, list = '']) => list.match(/\w+/g) ?? [],
  );
  const feature = required.find((name) => !offered.has(name));
  if (feature) throw new TrialFault('unsupported', { message: `The browser's WGSL lacks ${feature}.`, feature });
}
