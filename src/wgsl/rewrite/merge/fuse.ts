import { cached, onceEach } from '../../../util/collections.js';
import type { Declared } from '../../semantics/scopes.js';
import type { Invocation } from '../detach.js';
import { withoutGuardJumps } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { replacing } from '../text/render.js';
import type { Axes } from './lanes.js';
import { MergedFunctions, withCallees } from './merged-functions.js';
import type { Argument } from './merging.js';

/** The merged form of an invocation's function. In place of an id, it takes each axis's values. */
export interface Fused {
  name: string;
  /** The variable that it sets where its lanes part, if they can. */
  diverged?: string;
  texts: string[];
}

export interface Fusing {
  /** How many lanes there are along each axis. */
  counts: number[];
  given: Argument[];
  /** Whether a thread may start its lanes again by itself. With barriers, it may not. */
  mayRestart: boolean;
}

const fusedForms = onceEach((_invocation: Invocation) => new Map<string, [Fused | undefined]>());

/** Undefined where the lanes cannot stay together. */
export function fuse(invocation: Invocation, fusing: Fusing): Fused | undefined {
  return cached(fusedForms(invocation), String(fusing.counts), () => [write(invocation, fusing)])[0];
}

/** The merged functions are written from these plainer forms of the source. The second also has no `return;` to leave by. */
const withoutContinues = onceEach((kernel: Kernel) => plainer(kernel, false));
const withoutReturns = onceEach((kernel: Kernel) => plainer(kernel, true));

function plainer(kernel: Kernel, alsoReturns: boolean): Kernel {
  const functions = [...kernel.flow.effects.functions];
  return kernel.with(functions.map((fn) => replacing(fn, withoutGuardJumps(kernel.module, fn, alsoReturns))));
}

function write({ kernel, name }: Invocation, { counts, given, mayRestart }: Fusing): Fused | undefined {
  for (const plain of [withoutContinues, withoutReturns]) {
    const workgroupAxes = new Map<Declared, Axes>();
    for (;;) {
      const functions = new MergedFunctions(plain(kernel), counts, workgroupAxes);
      const root = functions.callee(plain(kernel).functionNamed(name), given, functions.lanes.axes, mayRestart);
      if (functions.workgroupMemory.hasGrown) continue;
      if (!root || (functions.hasUnmergedCall && plain === withoutContinues)) break;
      const diverged = root.mayDiverge ? functions.diverged : undefined;
      const merged = withCallees(root).map(({ text }) => text);
      const copies = functions.workgroupMemory.declarationsFor(merged.join('\n'));
      const texts = [...(diverged ? [`var<private> ${diverged}: bool;`] : []), ...copies, ...merged];
      return { name: root.name, diverged, texts };
    }
  }
  return undefined;
}
