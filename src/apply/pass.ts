import type { Tally } from './counts.js';
import type { Replacement, Route } from './known-kernel.js';

export interface PatchState {
  isActive: boolean;
  routes: WeakMap<GPUComputePipeline, Route>;
  unknown: Tally;
}

/**
 * Makes a pass run replacements. Which pipeline a known kernel needs depends on the grid, so its `setPipeline` waits for
 * the dispatch, and WebGPU gets no more calls than it would have. Bind groups stay set when the pipeline changes.
 */
export function patchPass(pass: GPUComputePassEncoder, state: PatchState): GPUComputePassEncoder {
  const { setPipeline, dispatchWorkgroups, dispatchWorkgroupsIndirect } = pass;
  let route: Route | undefined;
  let original: GPUComputePipeline;
  let bound: GPUComputePipeline | undefined;

  pass.setPipeline = (pipeline) => {
    route = state.routes.get(pipeline);
    original = pipeline;
    bound = undefined;
    if (!route) setPipeline.call(pass, pipeline);
  };

  pass.dispatchWorkgroups = (x, y = 1, z = 1) => {
    if (route) {
      const replacement = state.isActive ? replacementFor(route, x, y, z) : undefined;
      const pipeline = replacement?.pipeline ?? original;
      if (pipeline !== bound) setPipeline.call(pass, pipeline);
      bound = pipeline;
      if (replacement) {
        const grid = replacement.variant.workgroups;
        return dispatchWorkgroups.call(pass, grid[0] as number, grid[1], grid[2]);
      }
    } else if (state.isActive) state.unknown.unknown++;
    return dispatchWorkgroups.call(pass, x, y, z);
  };

  pass.dispatchWorkgroupsIndirect = (buffer, offset) => {
    if (route && bound !== original) setPipeline.call(pass, original);
    bound = original;
    if (state.isActive) route ? route.tally.indirect++ : state.unknown.unknown++;
    return dispatchWorkgroupsIndirect.call(pass, buffer, offset);
  };
  return pass;
}

/** Counts a dispatch, and gives its replacement if that can run. */
function replacementFor(route: Route, x: number, y: number, z: number): Replacement | undefined {
  const { tally } = route;
  for (const replacement of route.replacements) {
    const grid = replacement.variant.originalWorkgroups;
    // WebGPU drops a count's fraction.
    if (grid[0] !== Math.trunc(x) || grid[1] !== Math.trunc(y) || grid[2] !== Math.trunc(z)) continue;
    if (replacement.pipeline || (replacement.reason === 'compiling' && route.hurry?.(replacement))) {
      tally.replaced++;
      return replacement;
    }
    tally[replacement.reason ?? route.otherwise]++;
    return undefined;
  }
  tally[route.otherwise]++;
  return undefined;
}
