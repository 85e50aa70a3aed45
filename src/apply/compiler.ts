import type { AutoLayout, PatchKernel, Variant } from '../patch/schema.js';
import type { Hooked } from './device-hooks.js';

/** `GPUShaderStage` need not be a global in Node. */
const COMPUTE_STAGE = 4;
const ERROR_FILTERS = ['validation', 'internal', 'out-of-memory'] as const;

export type Layout = GPUPipelineLayout | 'auto';

interface CompileError {
  kernel: string;
  message: string;
}

/** Makes a patch's own objects on a device. None of their errors reaches the application. */
export class Compiler {
  readonly errors: CompileError[] = [];
  private readonly pending = new Set<Promise<void>>();
  private readonly modules = new Map<string, GPUShaderModule>();

  constructor(
    private readonly device: GPUDevice,
    private readonly beneath: Hooked,
  ) {}

  async ready(): Promise<void> {
    await Promise.all(this.pending);
  }

  /** Undefined where WebGPU does not know one of the layout's words, such as a newer texture format. */
  createLayout({ groups, immediateSize }: AutoLayout): GPUPipelineLayout | undefined {
    const { device } = this;
    const groupLayout = (entries: object[]): GPUBindGroupLayout =>
      device.createBindGroupLayout({
        entries: entries.map((entry) => ({ ...entry, visibility: COMPUTE_STAGE }) as GPUBindGroupLayoutEntry),
      });
    try {
      return this.quietly(() =>
        device.createPipelineLayout({ bindGroupLayouts: groups.map(groupLayout), immediateSize }),
      );
    } catch {
      return undefined;
    }
  }

  /** Calls `onDone` with the pipeline, or with nothing if it is not valid. */
  compile(
    kernel: PatchKernel,
    variant: Variant,
    layout: Layout,
    onDone: (pipeline?: GPUComputePipeline) => void,
  ): Promise<void> {
    const start = async (): Promise<GPUComputePipeline> =>
      this.quietly(() => this.beneath.createComputePipelineAsync(this.describe(kernel, variant, layout)));
    const done = start()
      .then(onDone, (error) => {
        this.errors.push({ kernel: kernel.name, message: error?.message ?? `${error}` });
        onDone();
      })
      .finally(() => this.pending.delete(done));
    this.pending.add(done);
    return done;
  }

  /** Only for a variant that is known to compile: an invalid pipeline would spoil the application's whole encoder. */
  compileNow(kernel: PatchKernel, variant: Variant, layout: Layout): GPUComputePipeline {
    return this.quietly(() => this.beneath.createComputePipeline(this.describe(kernel, variant, layout)));
  }

  private describe(kernel: PatchKernel, { source, overrides }: Variant, layout: Layout): GPUComputePipelineDescriptor {
    const label = `${kernel.name} (tuned)`;
    const module = this.modules.get(source) ?? this.beneath.createShaderModule({ label, code: source });
    this.modules.set(source, module);
    const constants = { ...kernel.constants, ...overrides };
    return { label, layout, compute: { module, entryPoint: kernel.entryPoint, constants } };
  }

  private quietly<T>(work: () => T): T {
    for (const filter of ERROR_FILTERS) this.device.pushErrorScope(filter);
    try {
      return work();
    } finally {
      for (const _ of ERROR_FILTERS) this.device.popErrorScope().catch(() => {});
    }
  }
}
