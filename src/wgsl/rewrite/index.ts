import { LRUCache } from 'lru-cache';
import type { Config } from '../../spec/schema.js';
import { at } from '../../util/collections.js';
import { AXES } from '../flow/workgroup-use.js';
import { type GridChange, Kernel, type Usage } from './kernel.js';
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
  private readonly original: Kernel;
  /** Many configs differ only in their last transforms. */
  private readonly stages = new LRUCache<string, Kernel>({ max: KEPT_STAGES });

  constructor(code: string, entryPoint: string, usage: Usage) {
    const original = new Kernel(code, entryPoint, usage);
    this.original = original;
    this.offers = ALL.map(([name, transform]) => {
      const obstacle =
        original.module.unparsed.length > 0 ? 'has code that wgtune cannot read' : transform.obstacle(original);
      return {
        name,
        action: transform.action,
        ...(obstacle ? { obstacle } : { choices: transform.choices(original) }),
      };
    });
  }

  /** Undefined where the config leaves the kernel as it is. Throws `Unwritable`. */
  rewrite(config: Config): Rewritten | undefined {
    const { original } = this;
    let [kernel, key] = [original, ''];
    for (const offer of this.offers) {
      const transform: Transform = TRANSFORMS[offer.name];
      if (!('choices' in offer) || !transform.isChosen(config, original)) continue;
      const before = kernel;
      key += `${offer.name} ${Object.keys(offer.choices.parameters).map((name) => config[name])};`;
      kernel = this.stages.get(key) ?? transform.apply(before, config, original);
      if (!kernel.history.grid) this.stages.set(key, kernel);
    }
    if (kernel === original) return undefined;
    const { notes, grid } = kernel.history;
    const { keepsGrid } = original.usage;
    if (keepsGrid && grid?.tile.some((side, axis) => side < at(grid.size, axis)))
      throw new Unwritable('Its workgroups would not cover the grid, which it must keep.');
    const changed = grid && !keepsGrid && String(grid.tile) !== String(grid.size) ? grid : undefined;
    const heading = [`wgtune rewrote ${original.name}: ${notes.join('; ')}.`, ...gridAdvice(changed)];
    const text = `${heading.map((line) => `// ${line}\n`).join('')}\n${kernel.text}`;
    return { code: indentNewCode(text, original.text), notes, grid: changed };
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

function gridAdvice(grid: GridChange | undefined): string[] {
  if (!grid) return ['Dispatch it as before.'];
  const counts = AXES.map((letter, axis) => {
    const [size, tile] = [at(grid.size, axis), at(grid.tile, axis)];
    if (size % tile === 0) return size === tile ? letter : `${letter} * ${size / tile}`;
    return `ceil(${tile % size === 0 ? `${letter} / ${tile / size}` : `${letter} * ${size} / ${tile}`})`;
  });
  const settings = grid.overrides.flatMap((name, axis) => (name ? `${name} to ${AXES[axis]}` : []));
  return [
    `In place of (x, y, z) workgroups, dispatch (${counts.join(', ')}).`,
    ...(settings.length > 0 ? [`For another grid than the tuned one, also set ${settings.join(' and ')}.`] : []),
  ];
}
