import type { DeviceRecorder } from './device-recorder.js';
import { createTag, type Hooks, type Interceptor, type Method, rereadable } from './interceptor.js';
import { type Originals, Pass } from './pass.js';
import type { Profile } from './profile.js';
import { Recording } from './recording.js';
import type { Resources } from './resources.js';
import type { DispatchMethod, Sampler } from './sampler.js';

/** Far more than any device has. WebGPU refuses a higher index, and an array must not grow to it. */
const MAX_BIND_GROUPS = 64;

/** Follows the application's commands from an encoder to the queue. */
export class Commands {
  private readonly recordings = createTag<GPUCommandEncoder | GPUCommandBuffer, Recording>();
  private readonly passes = createTag<GPUComputePassEncoder, Pass>();
  private readonly encoderHooks = this.createEncoderHooks();
  private readonly passHooks = this.createPassHooks();
  private splitPasses = 0;
  /** From then on, calls are only passed on. */
  isStopped = false;

  constructor(
    private readonly interceptor: Interceptor,
    private readonly resources: Resources,
    private readonly profile: Profile,
    private readonly sampler: Sampler,
    private readonly afterSubmit: (() => void) | undefined,
  ) {}

  watchEncoder(encoder: GPUCommandEncoder, recorder: DeviceRecorder): void {
    this.interceptor.hookClassOf(encoder, this.encoderHooks);
    this.recordings.set(encoder, new Recording(recorder));
  }

  watchQueue(queue: GPUQueue): void {
    const commands = this;
    this.interceptor.hookClassOf(queue, {
      submit: (original) =>
        function (given: Iterable<GPUCommandBuffer>) {
          const buffers = rereadable(given);
          original.call(this, buffers);
          commands.submit(buffers);
        },
    });
  }

  /** Undoes the interception, as soon as no split pass needs it to go on. */
  stop(): void {
    this.isStopped = true;
    if (this.splitPasses === 0) this.interceptor.restore();
  }

  private submit(buffers: GPUCommandBuffer[]): void {
    if (this.isStopped) return;
    let isWatched = false;
    for (const buffer of buffers) {
      const recording = this.recordings.get(buffer);
      if (!recording || recording.recorder.isDestroyed) continue;
      this.recordings.set(buffer, undefined);
      isWatched = recording.submit() || isWatched;
    }
    if (isWatched) this.afterSubmit?.();
  }

  private createEncoderHooks(): Hooks<GPUCommandEncoder> {
    const commands = this;
    const { recordings, passes } = this;
    return {
      beginComputePass: (beginComputePass) => {
        let originals: Originals | undefined;
        return function (...args) {
          const pass = beginComputePass.apply(this, args);
          const recording = recordings.get(this);
          if (!recording || commands.isStopped) return pass;
          originals ??= { beginComputePass, pass: commands.interceptor.hookClassOf(pass, commands.passHooks) };
          passes.set(pass, new Pass(recording, this, originals, pass, args[0]));
          return pass;
        };
      },
      finish: (original) =>
        function (...args) {
          const recording = recordings.get(this);
          if (!recording) return original.apply(this, args);
          recordings.set(this, undefined);
          recording.finish(this);
          const buffer = original.apply(this, args);
          recordings.set(buffer, recording);
          return buffer;
        },
    };
  }

  private createPassHooks(): Hooks<GPUComputePassEncoder & { setResourceTable?: Method }> {
    const commands = this;
    const { passes } = this;
    /** WebGPU has the call first, so only arguments that it took are noted. */
    const noting =
      (note: (pass: Pass, args: Parameters<Method>) => unknown) =>
      (original: Method): Method =>
        function (...args) {
          const pass = passes.get(this);
          original.apply(pass ? pass.current : this, args);
          if (pass) note(pass, args);
        };
    const dispatching =
      (method: DispatchMethod) =>
      (original: Method): Method =>
        function (...args) {
          const pass = passes.get(this);
          if (!pass || !commands.dispatch(pass, method, args)) original.apply(pass ? pass.current : this, args);
        };
    return {
      setPipeline: noting((pass, args) => (pass.pipeline = args[0])),
      setResourceTable: noting((pass, args) => (pass.resourceTable = args[0])),
      setImmediates: noting((pass, args) => pass.setImmediates(...(args as Parameters<Pass['setImmediates']>))),
      pushDebugGroup: noting((pass, args) => pass.debugGroups.push(args[0])),
      popDebugGroup: noting((pass) => pass.debugGroups.pop()),
      insertDebugMarker: noting(() => {}),
      setBindGroup: (original) => {
        const set = noting((pass, args) => this.setBindGroup(pass, args))(original);
        return function (...args) {
          if (args.length === 3 && !ArrayBuffer.isView(args[2])) args[2] = rereadable(args[2]);
          set.apply(this, args);
        };
      },
      dispatchWorkgroups: dispatching('dispatchWorkgroups'),
      dispatchWorkgroupsIndirect: dispatching('dispatchWorkgroupsIndirect'),
      end: (original) =>
        function () {
          const pass = passes.get(this);
          if (!pass) return original.call(this);
          passes.set(this, undefined);
          pass.end();
          if (pass.isSplit && --commands.splitPasses === 0 && commands.isStopped) commands.stop();
        },
    };
  }

  private setBindGroup(pass: Pass, args: Parameters<Method>): void {
    const [index, object, given, start, length] = args;
    if (index >= MAX_BIND_GROUPS) return;
    const offsets = given?.length ? [...(args.length > 3 ? given.slice(start, start + length) : given)] : undefined;
    pass.groups[index] = object ? { object, group: this.resources.bindGroups.get(object), offsets } : undefined;
  }

  private dispatch(pass: Pass, method: DispatchMethod, args: unknown[]): boolean {
    if (this.isStopped || !pass.pipeline || pass.recording.recorder.isDestroyed) return false;
    const pipeline = this.resources.pipelines.get(pass.pipeline);
    if (!pipeline) {
      this.profile.addGap(
        'Some pipelines or shaders were made before the recorder started, so their calls are missing.',
      );
      return false;
    }
    const wasSplit = pass.isSplit;
    try {
      return this.sampler.dispatch(pass, pipeline, method, args);
    } finally {
      if (pass.isSplit && !wasSplit) this.splitPasses++;
    }
  }
}
