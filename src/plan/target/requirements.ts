import { DEFAULT_LIMITS } from '../../spec/job/target-spec.js';
import type { Requirements } from '../../spec/results/requirements.js';
import { exceeds, type Need } from './needs.js';

/** The needs that WebGPU's defaults do not meet. */
export function requirementsOf(needs: Iterable<Need>): Requirements {
  const beyond: Requirements[] = [];
  for (const need of needs) {
    if ('feature' in need) beyond.push({ limits: {}, features: [need.feature] });
    else if ('languageFeature' in need)
      beyond.push({ limits: {}, features: [], languageFeatures: [need.languageFeature] });
    else if (need.amount === undefined) beyond.push({ limits: {}, features: [], unknown: [need.limit] });
    else if (exceeds(need.limit, need.amount, DEFAULT_LIMITS[need.limit] ?? 0))
      beyond.push({ limits: { [need.limit]: need.amount }, features: [] });
  }
  return unionOf(beyond);
}

/** The least that meets them all. */
export function unionOf(all: readonly (Requirements | undefined)[]): Requirements {
  const limits: Requirements['limits'] = {};
  for (const [name, amount] of all.flatMap((each) => Object.entries(each?.limits ?? {})))
    if (!isMet(name, amount, limits)) limits[name] = amount;
  const names = (field: 'features' | 'languageFeatures' | 'unknown'): string[] =>
    [...new Set(all.flatMap((each) => each?.[field] ?? []))].sort();
  const [languageFeatures, unknown] = [names('languageFeatures'), names('unknown')];
  return {
    limits,
    features: names('features'),
    ...(languageFeatures.length > 0 && { languageFeatures }),
    ...(unknown.length > 0 && { unknown }),
  };
}

function isMet(limit: string, amount: number, limits: Requirements['limits']): boolean {
  const value = limits[limit];
  return value !== undefined && !exceeds(limit, amount, value);
}

/** Whether every device that meets `more` also meets `less`. An unknown need may be of any size. */
export function isWithin(less: Requirements, more: Requirements): boolean {
  const isUnknown = (name: string): boolean => more.unknown?.includes(name) ?? false;
  return (
    Object.entries(less.limits).every(([name, amount]) => isMet(name, amount, more.limits)) &&
    (less.languageFeatures ?? []).every((feature) => more.languageFeatures?.includes(feature)) &&
    less.features.every((feature) => more.features.includes(feature)) &&
    (less.unknown ?? []).every(isUnknown)
  );
}

/** Empty where WebGPU's defaults will do. */
export function describeRequirements({ limits, features }: Requirements): string {
  const raised = Object.entries(limits).map(([name, amount]) => `${name} ${amount}`);
  return [...raised, ...features].join(', ');
}
