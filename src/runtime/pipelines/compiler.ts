import { LRUCache } from 'lru-cache';
import { codeOf, type Dispatch, type Program, shadersIn } from '../../plan/program.js';
import { cached, range } from '../../util/collections.js';
import { offsetAt } from '../../wgsl/edited-text.js';
import { CACHED_PROGRAMS, type Diagnostic } from '../protocol.js';
import { layoutEntry, requireTextureFeatures, throwIfUnfilterable } from './binding-layouts.js';
import { throwIfLanguageLacks, throwIfUnsupported } from './limit-messages.js';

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
  async compile(program: Program): Promise<Pipeline[]> {
    const { dispatches } = program;
    for (const { bindings } of dispatches) requireTextureFeatures(this.device, bindings);
    const shaders = new Map(
      shadersIn(program).map((position) => [position, this.shaderFor(codeOf(program, position))]),
    );
    await Promise.all([...shaders].map(([position, { parsed }]) => inShader(position, parsed)));
    return Promise.all(
      dispatches.map((each) => inShader(each.shader, (shaders.get(each.shader) as Shader).pipelineFor(each))),
    );
  }

  has(program: Program): boolean {
    return shadersIn(program).every((position) => this.shaders.has(codeOf(program, position)));
  }

  clear(): void {
    this.shaders.clear();
  }

  private shaderFor(code: string): Shader {
    return cached(this.shaders, code, () => new Shader(this.device, code));
  }
}

/** Makes a diagnostic say which of a program's shaders it is about. */
function inShader<T>(shader: number | undefined, work: Promise<T>): Promise<T> {
  if (shader === undefined) return work;
  return work.catch((error) => {
    throw error instanceof CompileError ? new CompileError({ ...error.diagnostic, shader }) : error;
  });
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

  pipelineFor(dispatch: Dispatch): Promise<Pipeline> {
    const { entryPoint, bindings } = dispatch;
    // A buffer's layout follows from the source, but a texture's or a sampler's also from what is bound.
    const handles = bindings.filter(({ format, sampler }) => format ?? sampler);
    const key = entryPoint + JSON.stringify(handles.map((handle) => layoutEntry(this.device, handle)));
    const pipeline = this.pipelines.get(key) ?? this.createPipeline(dispatch);
    this.pipelines.set(key, pipeline);
    return pipeline;
  }

  private async explain(error: GPUError): Promise<never> {
    const { messages } = await this.module.getCompilationInfo();
    const first = messages.find(({ type }) => type === 'error');
    const message = (first?.message ?? error.message).trim();
    throwIfUnsupported(message);
    throwIfLanguageLacks(this.code);
    throw new CompileError({ message, offset: first?.lineNum ? first.offset : undefined });
  }

  /** The layout is explicit, because "auto" drops bindings that the compiler finds unused. */
  private async createPipeline({ entryPoint, bindings, immediate }: Dispatch): Promise<Pipeline> {
    const { device } = this;
    device.pushErrorScope('validation');
    const layouts = range(Math.max(0, ...bindings.map(({ group }) => group + 1))).map((group) => {
      const entries = bindings
        .filter((binding) => binding.group === group)
        .map((binding) => layoutEntry(device, binding));
      return device.createBindGroupLayout({ entries });
    });
    const layout = device.createPipelineLayout({
      bindGroupLayouts: layouts,
      ...(immediate && { immediateSize: immediate.size }),
    });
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
