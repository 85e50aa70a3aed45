import { kernelKey, type Observations, type ObservedDevice } from '../observations.js';
import { Kernel, type Size } from './kernel.js';
import { readShaderUse } from './shader-use.js';

const MAX_KERNELS = 2000;
const FORGOTTEN_AT_ONCE = 200;
const MAX_GAPS = 50;

/** A compute pipeline, as the application described it. */
export interface Pipeline {
  label: string;
  source: string;
  entryPoint: string | undefined;
  constants: Record<string, number>;
  device: ObservedDevice;
  /** From its first dispatch on. */
  kernel?: Kernel;
}

/** All kernels that have been dispatched. */
export class Profile {
  private readonly kernels = new Map<string, Kernel>();
  private readonly gaps = new Set<string>();

  constructor(
    private readonly sizesPerKernel: number,
    private readonly onDemoted: (size: Size) => void,
  ) {}

  kernelOf(pipeline: Pipeline): Kernel {
    if (!pipeline.kernel || pipeline.kernel.isForgotten) pipeline.kernel = this.find(pipeline);
    return pipeline.kernel;
  }

  addGap(sentence: string): void {
    if (this.gaps.size < MAX_GAPS) this.gaps.add(sentence);
  }

  observed(): Observations {
    const kernels = [...this.kernels.values()].filter(({ calls }) => calls > 0).map((kernel) => kernel.observed());
    return { kernels, gaps: [...this.gaps] };
  }

  private find({ label, source, entryPoint: named, constants, device }: Pipeline): Kernel {
    const keyOf = (entryPoint: string): string => kernelKey({ source, entryPoint, constants });
    const use = (named && this.kernels.get(keyOf(named))?.use) || readShaderUse(source, named);
    const key = keyOf(use.entryPoint);
    let kernel = this.kernels.get(key);
    if (!kernel) {
      if (this.kernels.size >= MAX_KERNELS) this.forgetColdest();
      const identity = { label, source, entryPoint: use.entryPoint, constants, device };
      kernel = new Kernel(identity, use, this.sizesPerKernel, this.onDemoted);
      this.kernels.set(key, kernel);
    }
    kernel.identity.label ||= label;
    return kernel;
  }

  private forgetColdest(): void {
    const ranked = [...this.kernels].map(([key, kernel]) => ({ key, kernel, ms: kernel.gpuMs ?? 0 }));
    ranked.sort((left, right) => left.ms - right.ms || left.kernel.calls - right.kernel.calls);
    for (const { key, kernel } of ranked.slice(0, FORGOTTEN_AT_ONCE)) {
      kernel.forget();
      this.kernels.delete(key);
    }
    this.addGap(`The application ran more than ${MAX_KERNELS} kernels, so those with the least time were left out.`);
  }
}
