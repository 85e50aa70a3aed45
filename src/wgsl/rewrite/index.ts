import { LRUCache } from 'lru-cache';
import type { Config } from '../../spec/schema.js';
import { at } from '../../util/collections.js';
import { AXES } from '../flow/workgroup-use.js';
import { type GridChange, Kernel, MOST_GIVEN, MOST_WRITTEN, type Usage, withinLength } from './kernel.js';
import { headingOf } from './text/heading.js';
import { hidingObstacle, withTypesInSight } from './text/hidden-names.js';
import { indentNewCode } from './text/indent.js';
import { type Choices, type Transform, Unwritable } from './transform.js';
import { TRANSFORMS } from './transforms.js';

export type { Usage };
export { Unwritable };

export type TransformName = keyof typeof TRANSFORMS;

/** What one transform can do with a kernel. */
export type Offer = { name: TransformName; action: string } & ({ choices: Choices } | { obstacle: string });

export interface Rewritten {
  code: string;
  /** What was done, as phrases. */
  notes: string[];
  /** How to dispatch it, where that differs from the original. */
  grid?: GridChange;
}

const KEPT_STAGES = 32;
const ALL = Object.entries(TRANSFORMS) as [TransformName, Transform][];

/** Rewrites one entry point of a source. */
export class Rewriter {
  readonly offers: Offer[];
  private original: Kernel;
  /** Many configs differ only in their last transforms. */
  private readonly stages = new LRUCache<string, Kernel>({ max: KEPT_STAGES });

  constructor(code: string, entryPoint: string, usage: Usage) {
    // The counts of an indirect dispatch are out of reach.
    const keepsGrid = usage.keepsGrid || usage.grids.some((grid) => grid.length === 0);
    const { grids } = usage;
    const [contentsOf, bytesOf] = [usage.contentsOf.bind(usage), usage.bytesOf.bind(usage)];
    this.original = new Kernel(code.replace(/^\uFEFF/, ''), entryPoint, { grids, keepsGrid, contentsOf, bytesOf });
    this.offers = ALL.map(([name, transform]) => ({ name, action: transform.action, ...this.offerOf(transform) }));
  }

  /** Undefined where the config leaves the kernel as it is. Throws `Unwritable`. */
  rewrite(config: Config): Rewritten | undefined {
    const { original } = this;
    const kernel = this.withinStack(() => this.transformed(config));
    const { notes, grid } = kernel.history;
    if (notes.length === 0) return undefined;
    const { keepsGrid } = original.usage;
    if (keepsGrid && grid?.tile.some((side, axis) => side < at(grid.size, axis)))
      throw new Unwritable('Its workgroups would not cover the grid, which it must keep.');
    const changed = grid && !keepsGrid && String(grid.tile) !== String(grid.size) ? grid : undefined;
    const text = `${headingOf(original, kernel.history, changed)}\n${withinLength(kernel.text, MOST_WRITTEN)}`;
    return { code: indentNewCode(text, original.text), notes, grid: changed };
  }

  private offerOf(transform: Transform): { choices: Choices } | { obstacle: string } {
    const { original } = this;
    try {
      return this.withinStack(() => {
        withinLength(original.text, MOST_GIVEN);
        if (original.entryPoint?.kind !== 'fn') return { obstacle: 'is not declared' };
        const obstacle = hidingObstacle(original, ['all']) ?? transform.obstacle(original);
        return obstacle ? { obstacle } : { choices: transform.choices(original) };
      });
    } catch (error) {
      if (error instanceof Unwritable) return { obstacle: error.message.replace(/^It (.*)\.$/, '$1') };
      throw error;
    }
  }

  private transformed(config: Config): Kernel {
    const { original } = this;
    let [kernel, key] = [original, ''];
    for (const offer of this.offers) {
      const transform: Transform = TRANSFORMS[offer.name];
      if (!('choices' in offer) || !transform.isChosen(config, original)) continue;
      const before = kernel === original ? withTypesInSight(original) : kernel;
      key += `${offer.name} ${Object.keys(offer.choices.parameters).map((name) => config[name])};`;
      kernel = this.stages.get(key) ?? transform.apply(before, config, original);
      if (!kernel.history.grid) this.stages.set(key, kernel);
    }
    return kernel;
  }

  /** The parser bounds the depth of one function, but not that of a chain of calls or of `let`s. */
  private withinStack<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof RangeError && error.message.includes('call stack'))) throw error;
      // What was being worked out may be half done.
      this.original = new Kernel(this.original.text, this.original.name, this.original.usage);
      this.stages.clear();
      throw new Unwritable('It nests too deeply.');
    }
  }
}

/** The dispatch that does what one of the original with `workgroups` did. */
export function dispatchFor(
  { size, tile, overrides }: GridChange,
  workgroups: readonly number[],
): { workgroups: number[]; overrides: Record<string, number> } {
  const counts = AXES.map((_, axis) => Math.ceil(((workgroups[axis] ?? 1) * at(size, axis)) / at(tile, axis)));
  return {
    workgroups: counts.slice(0, Math.max(workgroups.length, counts.findLastIndex((count) => count !== 1) + 1)),
    overrides: Object.fromEntries(overrides.flatMap((name, axis) => (name ? [[name, workgroups[axis] ?? 1]] : []))),
  };
}
