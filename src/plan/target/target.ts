import { overLimit, TrialFault } from '../../spec/faults.js';
import { DEFAULT_LIMITS, SUBGROUP_MATRIX, type TargetSpec } from '../../spec/job/target-spec.js';
import type { DeviceInfo, DeviceLimits } from '../../spec/results/device.js';
import { own } from '../../util/collections.js';
import { exceeds, type Need } from './needs.js';

/** A device that is given the first feature has the second too. */
const IMPLIED_FEATURES: Record<string, string> = {
  'texture-formats-tier2': 'texture-formats-tier1',
  'subgroup-size-control': 'subgroups',
};

/** The device that a job's winner has to run on. */
export class Target {
  private readonly limits: DeviceLimits;
  private readonly features: Set<string>;

  constructor(spec: TargetSpec) {
    const { limits = {}, features = [] } = spec === 'default' ? {} : spec;
    this.limits = { ...DEFAULT_LIMITS, ...limits };
    this.features = new Set(features.flatMap((feature) => [feature, own(IMPLIED_FEATURES, feature) ?? feature]));
  }

  /** The limits that both it and the tuning device keep. Of two alignments, that is the larger. */
  within(device: DeviceLimits): DeviceLimits {
    const stricter = Object.entries(device).map(([name, value]) => [
      name,
      (name.startsWith('min') ? Math.max : Math.min)(value, this.limits[name] ?? value),
    ]);
    return { ...Object.fromEntries(stricter), ...(!this.features.has(SUBGROUP_MATRIX) && { subgroupMatrixSize: 0 }) };
  }

  /** Throws `TrialFault` for the first need that it does not meet. */
  assertMeets(needs: Iterable<Need>): void {
    assertOffered(needs, {
      limits: this.limits,
      features: this.features,
      name: "the job's target",
      whose: "the target's ",
    });
  }
}

/** Like a target's `assertMeets`, for the tuning device. */
export function assertDeviceMeets({ limits, features }: DeviceInfo, needs: Iterable<Need>): void {
  assertOffered(needs, { limits, features: new Set(features), name: 'the device', whose: '' });
}

function assertOffered(
  needs: Iterable<Need>,
  { limits, features, name, whose }: { limits: DeviceLimits; features: Set<string>; name: string; whose: string },
): void {
  for (const need of needs) {
    // These come with the browser, and not with a device.
    if ('languageFeature' in need) continue;
    if ('feature' in need) {
      const { feature, what } = need;
      if (features.has(feature)) continue;
      const message = `${what} needs the feature ${feature}, which ${name} lacks.`;
      throw new TrialFault('unsupported', { message, feature });
    }
    const { limit, what, amount = 0 } = need;
    const value = limits[limit] ?? 0;
    if (exceeds(limit, amount, value)) throw overLimit(what, limit, value, amount, whose);
  }
}
