import type { Patch } from '../patch/schema.js';
import { Compiler } from './compiler.js';
import { type Counts, countsOf, createTally, type Tally } from './counts.js';
import { hookDevice, methodsBeneath } from './device-hooks.js';
import { createEncoderPatcher, type PatchState } from './encoding.js';
import { withLineFeeds } from './format.js';
import { KnownKernel, type Route } from './known-kernel.js';

export interface ApplyOptions {
  /** If true, a variant also runs on other kinds of GPU than the one that it was tuned on. */
  anyGpu?: boolean;
}

export interface AppliedPatch {
  /** The dispatches that have been encoded so far. Each read gives a new copy. */
  readonly counts: Counts;
  /** Why variants failed to compile. */
  readonly errors: readonly { kernel: string; message: string }[];
  /** Waits for the variants that are compiling. It never rejects. */
  ready(): Promise<void>;
  /** From now on, the originals run. The application's pipelines and bind groups stay valid. */
  remove(): void;
}

export function patchDevice(
  device: GPUDevice,
  kernels: Patch['kernels'],
  { anyGpu = false }: ApplyOptions = {},
): AppliedPatch {
  const beneath = methodsBeneath(device);
  const compiler = new Compiler(device, beneath);
  const state: PatchState = { isActive: true, routeKey: Symbol(), unknown: createTally() };
  const patchEncoder = createEncoderPatcher(state);
  const tallies = new Map<string, Tally>();
  const bySource = new Map<string, KnownKernel[]>();
  const byModule = new WeakMap<GPUShaderModule, KnownKernel[]>();
  for (const kernel of kernels) {
    const tally = tallies.get(kernel.name) ?? createTally();
    const source = withLineFeeds(kernel.source);
    tallies.set(kernel.name, tally);
    bySource.set(source, [...(bySource.get(source) ?? []), new KnownKernel(kernel, tally, device, compiler, anyGpu)]);
  }

  /** The descriptor to create the application's pipeline with, and the route if the patch knows its shader. */
  function recognise(descriptor: GPUComputePipelineDescriptor): [GPUComputePipelineDescriptor, Route?] {
    const { label, layout: asked, compute } = descriptor ?? {};
    const candidates = byModule.get(compute?.module)?.filter((known) => known.hasEntryPoint(compute.entryPoint));
    if (!state.isActive || !asked || !candidates?.[0]) return [descriptor];
    const known = candidates.find((each) => each.hasConstants(compute.constants ?? {}));
    if (!known) return [descriptor, { tally: candidates[0].tally, replacements: [], otherwise: 'overrides' }];
    const [layout, route] = known.prepare(asked);
    return [layout === asked ? descriptor : { ...descriptor, label, compute, layout }, route];
  }

  const unhook = hookDevice(device, {
    createShaderModule(descriptor) {
      const module = beneath.createShaderModule(descriptor);
      const known = bySource.get(withLineFeeds(`${descriptor.code}`));
      if (known) byModule.set(module, known);
      return module;
    },
    createComputePipeline(given) {
      const [descriptor, route] = recognise(given);
      const pipeline = beneath.createComputePipeline(descriptor);
      if (route) Object.defineProperty(pipeline, state.routeKey, { value: route });
      return pipeline;
    },
    async createComputePipelineAsync(given) {
      const [descriptor, route] = recognise(given);
      const pipeline = await beneath.createComputePipelineAsync(descriptor);
      if (route) {
        await Promise.all(route.replacements.map(({ compiled }) => compiled));
        Object.defineProperty(pipeline, state.routeKey, { value: route });
      }
      return pipeline;
    },
    createCommandEncoder(descriptor) {
      const encoder = beneath.createCommandEncoder(descriptor);
      if (state.isActive) patchEncoder(encoder);
      return encoder;
    },
  });

  return {
    get counts() {
      return countsOf(state.unknown, tallies);
    },
    errors: compiler.errors,
    ready: () => compiler.ready(),
    remove() {
      state.isActive = false;
      unhook();
    },
  };
}
