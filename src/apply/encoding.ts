// The hooks that run for each dispatch. Measure any change here with bench/apply.mjs, in Chromium too.
import type { Tally } from './counts.js';
import type { Replacement, Route } from './known-kernel.js';

export interface PatchState {
  isActive: boolean;
  /** The key of a known pipeline's route. A property is quicker to read than a WeakMap. */
  readonly routeKey: symbol;
  readonly unknown: Tally;
}

/** A pass has one from its first known pipeline on. */
interface PassState {
  route: Route | undefined;
  original: GPUComputePipeline;
  /** What WebGPU was given last, if that was since the application's `setPipeline`. */
  bound: GPUComputePipeline | undefined;
}

// biome-ignore lint/suspicious/noExplicitAny: the symbols are made at run time, so no type can tell them apart.
type Keyed<T> = T & Record<symbol, any>;
type Pass = Keyed<GPUComputePassEncoder>;
type Encoder = Keyed<GPUCommandEncoder>;

/**
 * Keeps a method under a symbol, beside where it was found. V8 has a fast way into WebGPU for `object[key]()`, which it
 * does not take for `method.call(object)`.
 */
function keepUnder<T extends object>(key: symbol, object: T, name: keyof T): void {
  (Object.hasOwn(object, name) ? object : Object.getPrototypeOf(object))[key] = object[name];
}

/**
 * Gives a function that makes an encoder's passes run replacements. Which pipeline a known kernel needs depends on the
 * grid, so its `setPipeline` waits for the dispatch, and WebGPU gets no more calls than it would have. Bind groups stay
 * set when the pipeline changes.
 */
export function createEncoderPatcher(state: PatchState): (encoder: GPUCommandEncoder) => void {
  const { routeKey, unknown } = state;
  const [stateKey, beginKey, setKey, dispatchKey, indirectKey] = [Symbol(), Symbol(), Symbol(), Symbol(), Symbol()];

  function setPipeline(this: Pass, pipeline: Keyed<GPUComputePipeline>): undefined {
    const route: Route | undefined = pipeline?.[routeKey];
    const own: PassState | undefined = this[stateKey];
    if (own) {
      own.route = route;
      own.original = pipeline;
      own.bound = undefined;
    } else if (route) this[stateKey] = { route, original: pipeline, bound: undefined };
    if (!route) this[setKey](pipeline);
  }

  function dispatchWorkgroups(this: Pass, x: number, y = 1, z = 1): undefined {
    const own: PassState | undefined = this[stateKey];
    if (own?.route) {
      const replacement = state.isActive ? replacementFor(own.route, x, y, z) : undefined;
      const pipeline = replacement?.pipeline ?? own.original;
      if (pipeline !== own.bound) this[setKey](pipeline);
      own.bound = pipeline;
      if (replacement) return this[dispatchKey](replacement.to.x, replacement.to.y, replacement.to.z);
    } else if (state.isActive) unknown.unknown++;
    return this[dispatchKey](x, y, z);
  }

  function dispatchWorkgroupsIndirect(this: Pass, buffer: GPUBuffer, offset: number): undefined {
    const own: PassState | undefined = this[stateKey];
    if (own?.route && own.bound !== own.original) {
      this[setKey](own.original);
      own.bound = own.original;
    }
    if (state.isActive) own?.route ? own.route.tally.indirect++ : unknown.unknown++;
    return this[indirectKey](buffer, offset);
  }

  function beginComputePass(this: Encoder, descriptor?: GPUComputePassDescriptor): Pass {
    const pass: Pass = descriptor === undefined ? this[beginKey]() : this[beginKey](descriptor);
    // Written out, since a helper would see every key and be slow for all.
    if (pass[setKey] !== pass.setPipeline) keepUnder(setKey, pass, 'setPipeline');
    if (pass[dispatchKey] !== pass.dispatchWorkgroups) keepUnder(dispatchKey, pass, 'dispatchWorkgroups');
    if (pass[indirectKey] !== pass.dispatchWorkgroupsIndirect)
      keepUnder(indirectKey, pass, 'dispatchWorkgroupsIndirect');
    pass.setPipeline = setPipeline;
    pass.dispatchWorkgroups = dispatchWorkgroups;
    pass.dispatchWorkgroupsIndirect = dispatchWorkgroupsIndirect;
    return pass;
  }

  return (encoder) => {
    if ((encoder as Encoder)[beginKey] !== encoder.beginComputePass) keepUnder(beginKey, encoder, 'beginComputePass');
    encoder.beginComputePass = beginComputePass;
  };
}

/** Counts a dispatch, and gives its replacement if that can run. */
function replacementFor(route: Route, x: number, y: number, z: number): Replacement | undefined {
  const { replacements } = route;
  for (let index = 0; index < replacements.length; index++) {
    const replacement = replacements[index] as Replacement;
    const { from } = replacement;
    if (from.x !== x || from.y !== y || from.z !== z) continue;
    if (replacement.pipeline === undefined && !hurry(route, replacement)) return undefined;
    route.tally.replaced++;
    return replacement;
  }
  // WebGPU drops a count's fraction.
  if (x % 1 || y % 1 || z % 1) return replacementFor(route, Math.trunc(x), Math.trunc(y), Math.trunc(z));
  route.tally[route.otherwise]++;
  return undefined;
}

/** Whether a replacement with no pipeline could be given one. If not, it counts the reason. */
function hurry(route: Route, replacement: Replacement): boolean {
  if (replacement.reason === 'compiling' && route.hurry?.(replacement)) return true;
  route.tally[replacement.reason ?? route.otherwise]++;
  return false;
}
