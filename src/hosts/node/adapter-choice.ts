import { compareKinds, matchingDevices, type RankedAdapter } from '../../spec/results/device-choice.js';

export type { RankedAdapter };

const SOFTWARE_NAME = /llvmpipe|swiftshader|basic render/i;
const INTEGRATED_NAME =
  /^apple|adreno|mali|tegra|videocore|v3d|intel(?!.*arc.* [ab]\d)|radeon(\(tm\))? (graphics|\d{3}m\b)/i;

export function isSoftware(adapterName: string): boolean {
  return SOFTWARE_NAME.test(adapterName);
}

/**
 * Dawn tells no adapter's type, but lists discrete GPUs first for high performance and integrated ones first for low
 * power. Where the two orders agree, all GPUs are of one kind, and only their names hint at which.
 */
export function rankByOrders(highPerformance: string[], lowPower: string[]): RankedAdapter[] {
  const gpus = highPerformance.filter((name) => !isSoftware(name));
  const firstIntegrated = gpus.indexOf(lowPower.find((name) => !isSoftware(name)) ?? '');
  const allIntegrated = gpus.every((name) => INTEGRATED_NAME.test(name));
  const discreteCount = firstIntegrated > 0 ? firstIntegrated : allIntegrated ? 0 : gpus.length;
  // lavapipe is much faster than the other software adapters, and has f16.
  const isLavapipe = (name: string): number => Number(name.startsWith('llvmpipe'));
  const software = highPerformance.filter(isSoftware).sort((left, right) => isLavapipe(right) - isLavapipe(left));
  return [
    ...gpus.map((name, index): RankedAdapter => ({ name, kind: index < discreteCount ? 'discrete' : 'integrated' })),
    ...software.map((name): RankedAdapter => ({ name, kind: 'software' })),
  ];
}

/** The adapters that a job with this `device` may run on, in the order to try them. */
export function adaptersFor<Adapter extends RankedAdapter>(ranked: readonly Adapter[], request = ''): Adapter[] {
  return matchingDevices(request, ranked).sort((left, right) => compareKinds(left.kind, right.kind));
}
