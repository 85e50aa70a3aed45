import { LRUCache } from 'lru-cache';
import type { Dispatch, Program } from '../../plan/program.js';
import type { Binding } from '../../spec/results/kernel.js';
import { range } from '../../util/collections.js';
import { offsetAt } from '../../wgsl/edited-text.js';
import { CACHED_PROGRAMS, type Diagnostic } from '../protocol.js';
import { layoutEntry, requireTextureFeatures, throwIfUnfilterable } from './binding-layouts.js';
import { throwIfUnsupported } from './limit-messages.js';

export interface Pipeline {
  pipeline: GPUComputePipeline;
  layouts: GPUBindGroupLayout[];
}

export class CompileError extends Error {
  constructor(readonly diagnostic: Diagnostic) {
    super(diagnostic.message);
  }
}

const CACHED_CHARACTERS = 2 ** 25;

/** Turns programs into pipelines, on Dawn's own threads. */
export class Compiler {
  private readonly shaders = new LRUCache<string, Shader>({
    max: CACHED_PROGRAMS,
    maxSize: CACHED_CHARACTERS,
    sizeCalculation: (_, code) => code.length + 1,
  });

  constructor(private readonly device: GPUDevice) {}

  /** One pipeline for each dispatch. Configs that differ only in their dispatches share them. */
  async compile({ code, dispatches }: Program): Promise<Pipeline[]> {
    for (const { bindings } of dispatches) requireTextureFeatures(this.device, bindings);
    const shader = this.shaders.get(code) ?? new Shader(this.device, code);
    this.shaders.set(code, shader);
    await shader.parsed;
    return Promise.all(dispatches.map((dispatch) => shader.pipelineFor(dispatch)));
  }

  has({ code }: Program): boolean {
    return this.shaders.has(code);
  }

  clear(): void {
    this.shaders.clear();
  }
}

class Shader {
  readonly parsed: Promise<void>;
  private readonly module: GPUShaderModule;
  private readonly pipelines = new Map<string, Promise<Pipeline>>();

  constructor(
    private readonly device: GPUDevice,
    private readonly code: string,
  ) {
    device.pushErrorScope('validation');
    this.module = device.createShaderModule({ code });
    this.parsed = device.popErrorScope().then((error) => (error ? this.explain(error) : undefined));
  }

  pipelineFor({ entryPoint, bindings }: Dispatch): Promise<Pipeline> {
    // A buffer's layout follows from the source, but a texture's or a sampler's also from what is bound.
    const handles = bindings.filter(({ format, sampler }) => format ?? sampler);
    const key = entryPoint + JSON.stringify(handles.map((handle) => layoutEntry(this.device, handle)));
    const pipeline = this.pipelines.get(key) ?? this.createPipeline(entryPoint, bindings);
    this.pipelines.set(key, pipeline);
    return pipeline;
  }

  private async explain(error: GPUError): Promise<never> {
    const { messages } = await this.module.getCompilationInfo();
    const first = messages.find(({ type }) => type === 'error');
    const message = first?.message ?? error.message;
    throwIfUnsupported(message);
    throw new CompileError({ message, offset: first?.lineNum ? first.offset : undefined });
  }

  /** The layout is explicit, because "auto" drops bindings that the compiler finds unused. */
  private async createPipeline(entryPoint: string, bindings: Binding[]): Promise<Pipeline> {
    const { device } = this;
    device.pushErrorScope('validation');
    const layouts = range(Math.max(0, ...bindings.map(({ group }) => group + 1))).map((group) => {
      const entries = bindings
        .filter((binding) => binding.group === group)
        .map((binding) => layoutEntry(device, binding));
      return device.createBindGroupLayout({ entries });
    });
    const layout = device.createPipelineLayout({ bindGroupLayouts: layouts });
    const layoutError = device.popErrorScope();
    try {
      const compute = { module: this.module, entryPoint };
      return { pipeline: await device.createComputePipelineAsync({ layout, compute }), layouts };
    } catch (error) {
      const { message } = (await layoutError) ?? (error as GPUPipelineError);
      throwIfUnsupported(message);
      throwIfUnfilterable(device, bindings, message);
      throw new CompileError(this.place(message));
    }
  }

  /** A pipeline's error has its place only in its text. */
  private place(text: string): Diagnostic {
    const [, line, column, message] = /:(\d+):(\d+) error: (.*)/.exec(text) ?? [];
    if (message) return { message, offset: offsetAt(this.code, Number(line), Number(column)) };
    return { message: text.replace(/\n - While .*/gs, '').trim() };
  }
}
