import { cached } from '../../util/collections.js';
/** One of the runtime's own kernels. */
export interface Builtin extends Omit<GPUProgrammableStage, 'module'> {
  code: string;
}

/** The pipelines of the runtime's own kernels. Most jobs never use most of them, so each waits for its first use. */
export class Builtins {
  private readonly pipelines = new Map<Builtin, GPUComputePipeline>();
  private readonly modules = new Map<string, GPUShaderModule>();

  constructor(private readonly device: GPUDevice) {}

  /** Queues them all at once, since Dawn starts its second compile thread only when compiles queue. */
  async precompile(builtins: Builtin[]): Promise<void> {
    const descriptors = builtins.map((builtin) => [builtin, this.describe(builtin)] as const);
    await Promise.all(
      descriptors.map(async ([builtin, descriptor]) => {
        this.pipelines.set(builtin, await this.device.createComputePipelineAsync(descriptor));
      }),
    );
  }

  /** Compiles on this thread if it must: the compile threads may be stuck in a user's shader. */
  get(builtin: Builtin): GPUComputePipeline {
    return cached(this.pipelines, builtin, () => this.device.createComputePipeline(this.describe(builtin)));
  }

  private describe({ code, ...stage }: Builtin): GPUComputePipelineDescriptor {
    const module = cached(this.modules, code, () => this.device.createShaderModule({ code }));
    return { layout: 'auto', compute: { module, ...stage } };
  }
}
