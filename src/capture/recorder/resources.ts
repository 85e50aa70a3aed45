import { type BindGroup, type Bound, type BoundSampler, boundTexture } from './bindings.js';
import type { DeviceRecorder } from './device-recorder.js';
import { createTag, type Hooks, type Interceptor, type Method, rereadable, showAs, withFields } from './interceptor.js';
import type { Pipeline } from './profile.js';
import { BUFFER, TEXTURE } from './usage.js';

const SAMPLER_FIELDS = [
  ...['addressModeU', 'addressModeV', 'addressModeW', 'magFilter', 'minFilter', 'mipmapFilter'],
  ...['lodMinClamp', 'lodMaxClamp', 'compare', 'maxAnisotropy'],
];
const BOUND_BUFFER = BUFFER.uniform | BUFFER.storage | BUFFER.indirect;
const BOUND_TEXTURE = TEXTURE.sampled | TEXTURE.storage;
const UNSEEN: Bound = { kind: 'other', shape: 0, what: 'a view or sampler from before the recorder started' };
const EXTERNAL: Bound = { kind: 'other', shape: 0, what: 'an external texture' };

type AnyPipeline = GPUComputePipeline | GPURenderPipeline;

/** Notes what the application's objects were made from. It copies that at once, since descriptors get reused. */
export class Resources {
  readonly pipelines = createTag<AnyPipeline, Pipeline>();
  readonly bindGroups = createTag<GPUBindGroup, BindGroup>();
  private readonly sources = createTag<GPUShaderModule, string>();
  private readonly dynamicBindings = createTag<GPUBindGroupLayout, number[]>();
  private readonly dynamicGroups = createTag<GPUPipelineLayout | AnyPipeline, (number[] | undefined)[]>();
  private readonly bindables = createTag<object, Bound>();

  constructor(
    private readonly interceptor: Interceptor,
    private readonly recorderOf: (device: GPUDevice) => DeviceRecorder | undefined,
    private readonly snapshots: boolean,
  ) {}

  deviceHooks(): Hooks<GPUDevice> {
    const { recorderOf } = this;
    const hook =
      <D>(make: (create: (descriptor: D) => ReturnType<Method>, descriptor: D, recorder: DeviceRecorder) => unknown) =>
      (original: Method): Method =>
        function (this: GPUDevice, ...args) {
          const recorder = recorderOf(this);
          if (!recorder || args[0] === null) return original.apply(this, args);
          return make((descriptor) => original.call(this, descriptor), args[0] ?? {}, recorder);
        };
    const tagged = <K extends object, V>(tag: { set(key: K, value?: V): void }, object: K, value?: V): K => {
      tag.set(object, value);
      return object;
    };
    const computePipeline = (create: Method, descriptor: GPUComputePipelineDescriptor, recorder: DeviceRecorder) =>
      this.notePipeline(create(descriptor), descriptor, this.describe(descriptor, recorder));
    const renderPipeline = (create: Method, descriptor: GPURenderPipelineDescriptor) =>
      this.notePipeline(create(descriptor), descriptor);
    return {
      createBuffer: hook<GPUBufferDescriptor>((create, descriptor) =>
        this.copyable(create, descriptor, BOUND_BUFFER, BUFFER.copySrc),
      ),
      createTexture: hook<GPUTextureDescriptor>((create, descriptor) => {
        const texture: GPUTexture = this.copyable(create, descriptor, BOUND_TEXTURE, TEXTURE.copySrc);
        this.hookViews(Object.getPrototypeOf(texture));
        return texture;
      }),
      createSampler: hook<GPUSamplerDescriptor>((create, descriptor) =>
        tagged(this.bindables, create(descriptor), boundSampler(descriptor)),
      ),
      importExternalTexture: hook((create, descriptor) => tagged(this.bindables, create(descriptor), EXTERNAL)),
      createShaderModule: hook<GPUShaderModuleDescriptor>((create, descriptor) =>
        tagged(this.sources, create(descriptor), String(descriptor.code)),
      ),
      createBindGroupLayout: hook<GPUBindGroupLayoutDescriptor>((create, given) => {
        const descriptor = withRereadableEntries(given);
        const layout = create(descriptor);
        const dynamic = [...descriptor.entries].filter(({ buffer }) => buffer?.hasDynamicOffset);
        const bindings = dynamic.map(({ binding }) => Number(binding)).sort((left, right) => left - right);
        return tagged(this.dynamicBindings, layout, bindings);
      }),
      createBindGroup: hook<GPUBindGroupDescriptor>((create, given) => {
        const descriptor = withRereadableEntries(given);
        const group = create(descriptor);
        const entries: Bound[] = [];
        for (const { binding, resource } of descriptor.entries) entries[binding] = this.boundOf(resource);
        return tagged(this.bindGroups, group, { entries, dynamic: this.dynamicBindings.get(descriptor.layout) });
      }),
      createPipelineLayout: hook<GPUPipelineLayoutDescriptor>((create, descriptor) => {
        const bindGroupLayouts = rereadable(descriptor.bindGroupLayouts);
        const layout = create(withFields(descriptor, { bindGroupLayouts }));
        const groups = bindGroupLayouts.map((each) => this.dynamicBindings.get(each));
        return tagged(this.dynamicGroups, layout, groups);
      }),
      createComputePipeline: hook(computePipeline),
      createComputePipelineAsync: hook(computePipeline),
      createRenderPipeline: hook(renderPipeline),
      createRenderPipelineAsync: hook(renderPipeline),
    };
  }

  /** A canvas makes its textures itself, and kernels may write to them. */
  hookCanvases(): void {
    const scope = globalThis as { GPUCanvasContext?: { prototype: GPUCanvasContext }; GPUTexture?: typeof GPUTexture };
    if (scope.GPUTexture) this.hookViews(scope.GPUTexture.prototype);
    if (!scope.GPUCanvasContext || !this.snapshots) return;
    const { recorderOf } = this;
    this.interceptor.hook(scope.GPUCanvasContext.prototype, {
      configure: (original) =>
        function (given: GPUCanvasConfiguration) {
          const usage = given?.usage ?? TEXTURE.attachment;
          const isBound = usage & BOUND_TEXTURE && recorderOf(given.device);
          return original.call(this, isBound ? withFields(given, { usage: usage | TEXTURE.copySrc }) : given);
        },
    });
  }

  private copyable<D extends { usage: number }, R extends object>(
    create: (descriptor: D) => R,
    descriptor: D,
    bound: number,
    copySrc: number,
  ): R {
    const { usage } = descriptor;
    if (!this.snapshots || !(usage & bound) || usage & copySrc) return create(descriptor);
    const resource = create(withFields(descriptor, { usage: usage | copySrc } as Partial<D>));
    // Libraries pool their buffers by usage.
    showAs(resource, 'usage', usage);
    return resource;
  }

  private notePipeline(
    made: AnyPipeline | Promise<AnyPipeline>,
    { layout }: GPUPipelineDescriptorBase,
    described?: Pipeline,
  ): AnyPipeline | Promise<AnyPipeline> {
    const { dynamicBindings, dynamicGroups } = this;
    const groups = layout === 'auto' ? undefined : dynamicGroups.get(layout);
    const note = (pipeline: AnyPipeline): AnyPipeline => {
      this.pipelines.set(pipeline, described);
      if (!groups) return pipeline;
      dynamicGroups.set(pipeline, groups);
      // It gives a new object, and not the layout that the pipeline was made with.
      this.interceptor.hookClassOf(pipeline, {
        getBindGroupLayout: (original) =>
          function (...args) {
            const groupLayout = original.apply(this, args);
            dynamicBindings.set(groupLayout, dynamicGroups.get(this)?.[args[0]]);
            return groupLayout;
          },
      });
      return pipeline;
    };
    return 'then' in made ? made.then(note) : note(made);
  }

  private hookViews(prototype: GPUTexture): void {
    const { bindables } = this;
    this.interceptor.hook(prototype, {
      createView: (original) =>
        function (...args) {
          const view = original.apply(this, args);
          bindables.set(view, boundTexture(this, args[0]));
          return view;
        },
    });
  }

  private boundOf(resource: GPUBindingResource): Bound {
    if ('buffer' in resource) {
      const { buffer, offset = 0, size = buffer.size - offset } = resource;
      return { kind: 'buffer', shape: Number(size), buffer, offset: Number(offset), size: Number(size) };
    }
    if ('mapState' in resource) return this.boundOf({ buffer: resource });
    return this.bindables.get(resource) ?? ('createView' in resource ? boundTexture(resource) : UNSEEN);
  }

  private describe({ label, compute }: GPUComputePipelineDescriptor, recorder: DeviceRecorder): Pipeline | undefined {
    const source = this.sources.get(compute?.module);
    if (source === undefined) return undefined;
    const constants = Object.entries(compute.constants ?? {}).map(([name, value]) => [name, Number(value)]);
    return {
      label: String(label || compute.module.label || ''),
      source,
      entryPoint: compute.entryPoint,
      constants: Object.fromEntries(constants),
      device: recorder.description,
    };
  }
}

function withRereadableEntries<D extends { entries: Iterable<unknown> }>(descriptor: D): D {
  const { entries } = descriptor;
  return Array.isArray(entries) ? descriptor : withFields(descriptor, { entries: rereadable(entries) } as never);
}

function boundSampler(descriptor: GPUSamplerDescriptor): BoundSampler {
  const fields = SAMPLER_FIELDS.map((name) => [name, Reflect.get(descriptor, name)]);
  return { kind: 'sampler', shape: 0, descriptor: Object.fromEntries(fields.filter(([, value]) => value != null)) };
}
