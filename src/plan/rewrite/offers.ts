import { type Point, pointOf, type Space } from '../../space/space.js';
import type { Notice } from '../../spec/results/job.js';
import type { Config } from '../../spec/schema.js';
import { at } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import type { Offer, TransformName } from '../../wgsl/rewrite/index.js';
import type { ConfigPlan } from '../kernel/config-plan.js';
import { codeOf } from '../program.js';
import { MOST_TARGETS, type Rewriters, targetsIn } from './targets.js';

/** What the transforms can do with one entry point. */
export interface TargetOffers {
  prefix: string;
  entryPoint: string;
  offers: Offer[];
}

/**
 * Where a search starts, besides the original. Each has a few of the changes that GPUs most often reward. A workgroup's
 * sides and a thread's invocations are given for grids of one axis, and of more.
 */
const GUESSES: [flat: Config, wide: Config][] = [
  [{ specialise: 'all' }, { specialise: 'all' }],
  [
    { specialise: 'all', size_x: 256 },
    { specialise: 'all', size_x: 32, size_y: 4 },
  ],
  [
    { specialise: 'all', size_x: 256, merge_x: 4, strided: true, groups_x: 4 },
    { specialise: 'all', size_x: 16, size_y: 8, merge_x: 4, merge_y: 4, strided: true, groups_x: 4, groups_y: 4 },
  ],
  [
    { specialise: 'all', size_x: 128, merge_x: 2, groups_x: 2 },
    { specialise: 'all', size_x: 32, size_y: 4, merge_y: 4, groups_x: 2, groups_y: 2 },
  ],
  [
    { specialise: 'all', hoist: 'all' },
    { specialise: 'all', hoist: 'all' },
  ],
  [
    { unroll: 4, registers: true },
    { unroll: 4, registers: true },
  ],
];

/** These can be illegal. The others at worst find nothing to do, which is no news. */
const REGROUPING: TransformName[] = ['shape', 'merge', 'mergeWorkgroups'];

export function offersIn({ program, unreadable, launchFault }: ConfigPlan, rewriters: Rewriters): TargetOffers[] {
  return (unreadable || launchFault ? [] : targetsIn(program).slice(0, MOST_TARGETS)).map((target) => {
    const { offers } = rewriters.of(codeOf(program, target.shader), target, program);
    return { prefix: target.prefix, entryPoint: target.entryPoint, offers };
  });
}

/** Says which transforms leave an entry point alone, and why. */
export function rewriteWarnings(engine: string, original: ConfigPlan, rewriters: Rewriters): Notice[] {
  const messages = offersIn(original, rewriters).flatMap(({ entryPoint, offers }) => {
    const refusals = offers.flatMap((offer) => ('obstacle' in offer && REGROUPING.includes(offer.name) ? offer : []));
    return [...new Set(refusals.map(({ obstacle }) => obstacle))].map((obstacle) => {
      const actions = refusals.filter((each) => each.obstacle === obstacle).map(({ action }) => action);
      return `The rewriter cannot ${actions.join(' or ')} in ${quote(entryPoint)} of engine ${quote(engine)}, because it ${obstacle}.`;
    });
  });
  if (original.unreadable)
    messages.push(`Engine ${quote(engine)} is not rewritten, because wgtune cannot read its source.`);
  if (targetsIn(original.program).length > MOST_TARGETS)
    messages.push(`Only the first ${MOST_TARGETS} shaders and entry points of engine ${quote(engine)} are rewritten.`);
  return [...new Set(messages)].map((message) => ({ code: 'not-rewritten', message }));
}

/** The configs to try first, which differ from `start` only in the rewriter's parameters. */
export function rewriteGuesses(space: Space, start: Point, original: ConfigPlan): Point[] {
  const prefixes = targetsIn(original.program).map(({ prefix }) => prefix);
  const names = new Set(space.parameters.map(({ name }) => name));
  return GUESSES.flatMap(([flat, wide]) => {
    const wished = new Map(
      prefixes.flatMap((prefix) => {
        const isWide = ['size_y', 'merge_y', 'groups_y'].some((name) => names.has(prefix + name));
        return Object.entries(isWide ? wide : flat).map(([name, value]) => [prefix + name, value] as const);
      }),
    );
    const entries = space.parameters.map(({ name, values }, axis) => {
      const value = wished.get(name);
      return [name, value !== undefined && values.includes(value) ? value : at(values, at(start, axis))];
    });
    const point = pointOf(space, Object.fromEntries(entries));
    return point ? [point] : [];
  });
}
