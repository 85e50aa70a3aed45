import { type DataSink, DEFAULT_MAX_DATA_BYTES, DEFAULT_SIZES_PER_KERNEL, type Observations } from '../observations.js';
import { Commands } from './commands.js';
import { DeviceRecorder, describeDevice } from './device-recorder.js';
import { createTag, Interceptor, showAs, withFields } from './interceptor.js';
import { Profile } from './profile.js';
import { Resources } from './resources.js';
import { Sampler } from './sampler.js';
import { SnapshotStore } from './snapshot-store.js';

const TIMESTAMPS = 'timestamp-query';

export interface RecorderOptions {
  sink: DataSink;
  /** The most that the sink holds at a time. The default is 1 GiB. */
  maxDataBytes?: number;
  /** How many of a kernel's commonest sizes are kept. The default is 3. */
  sizesPerKernel?: number;
  /** False gives only calls and times. */
  snapshots?: boolean;
  /** Called after each submit with dispatches, for a host that must act though the application never yields. */
  afterSubmit?: () => void;
}

export interface Recorder {
  /** Records a device from now on, or all those that an adapter or a `GPU` goes on to give. */
  watch(target: GPU | GPUAdapter | GPUDevice): void;
  /** Whether something that was submitted has yet to be read back. */
  readonly isBusy: boolean;
  /** What is known now. */
  observed(): Observations;
  /** Waits until all that has been submitted is read back and in the sink. */
  settle(): Promise<void>;
  /** `settle` without promises, for a host that can poll the device itself. True once nothing is in flight. */
  collect(): boolean;
  /** Settles, and undoes the interception. */
  stop(): Promise<Observations>;
}

export function startRecorder(options: RecorderOptions): Recorder {
  const { maxDataBytes = DEFAULT_MAX_DATA_BYTES, sizesPerKernel = DEFAULT_SIZES_PER_KERNEL } = options;
  const { sink, snapshots = true, afterSubmit } = options;
  if (!(maxDataBytes >= 0)) throw new RangeError(`maxDataBytes must be 0 or more, not ${maxDataBytes}.`);
  if (!Number.isInteger(sizesPerKernel) || sizesPerKernel < 1) {
    throw new RangeError(`sizesPerKernel must be a whole number from 1, not ${sizesPerKernel}.`);
  }
  let isStopped = false;
  const interceptor = new Interceptor();
  const store = new SnapshotStore(sink, maxDataBytes);
  const profile = new Profile(sizesPerKernel, (size) => store.release(size));
  const recorders = createTag<GPUDevice, DeviceRecorder>();
  /** Each watched GPU or adapter, with the GPU that it came from. */
  const origins = createTag<GPU | GPUAdapter, GPU | GPUAdapter>();
  const busy = new Set<DeviceRecorder>();
  const recorderOf = (device: GPUDevice): DeviceRecorder | undefined => (isStopped ? undefined : recorders.get(device));
  const resources = new Resources(interceptor, recorderOf, snapshots);
  const commands = new Commands(interceptor, resources, profile, new Sampler(profile, snapshots), afterSubmit);

  function watchGpu(gpu: GPU): void {
    origins.set(gpu, gpu);
    interceptor.hookClassOf(gpu, {
      requestAdapter: (original) =>
        function (...args) {
          const request: Promise<GPUAdapter | null> = original.apply(this, args);
          if (isStopped || !origins.get(this)) return request;
          return request.then((adapter) => {
            if (adapter && !isStopped) watchAdapter(adapter, this);
            return adapter;
          });
        },
    });
  }

  function watchAdapter(adapter: GPUAdapter, origin: GPU | GPUAdapter): void {
    origins.set(adapter, origins.get(adapter) ?? origin);
    interceptor.hookClassOf(adapter, {
      requestDevice: (original) =>
        function (...args) {
          if (isStopped || !origins.get(this)) return original.apply(this, args);
          const descriptor: GPUDeviceDescriptor = args[0] ?? {};
          const asked = [...(descriptor.requiredFeatures ?? [])];
          const added: GPUFeatureName[] =
            this.features.has(TIMESTAMPS) && !asked.includes(TIMESTAMPS) ? [TIMESTAMPS] : [];
          const request = original.call(this, withFields(descriptor, { requiredFeatures: [...asked, ...added] }));
          return request.then((device: GPUDevice) => {
            if (!isStopped) watchDevice(device, this, added);
            return device;
          });
        },
    });
  }

  function watchDevice(device: GPUDevice, adapter?: GPUAdapter, added: string[] = []): void {
    if (recorders.get(device)) return;
    const description = describeDevice(device, adapter, added);
    const recorder = new DeviceRecorder(device, description, store, busy, origins.get(adapter));
    recorders.set(device, recorder);
    if (added.length > 0) showAs(device, 'features', new Set(description.features));
    if (!recorder.hasTimestamps)
      profile.addGap(`A device has no ${TIMESTAMPS}, so its calls were counted but not timed.`);
    resources.hookCanvases();
    commands.watchQueue(device.queue);
    interceptor.hookClassOf(device, {
      ...resources.deviceHooks(),
      createCommandEncoder: (original) =>
        function (...args) {
          const encoder = original.apply(this, args);
          const watched = recorderOf(this);
          if (watched) commands.watchEncoder(encoder, watched);
          return encoder;
        },
      destroy: (original) =>
        function () {
          const watched = recorders.get(this);
          return watched ? watched.destroy(() => original.call(this)) : original.call(this);
        },
    });
  }

  async function settle(): Promise<void> {
    await Promise.all([...busy].map((recorder) => recorder.settle()));
    await Promise.all(store.puts);
  }

  return {
    watch(target) {
      if (isStopped) throw new Error('This recorder has stopped. Start another.');
      const has = (method: string): boolean => typeof Reflect.get(Object(target), method) === 'function';
      if (has('requestAdapter')) watchGpu(target as GPU);
      else if (has('requestDevice')) watchAdapter(target as GPUAdapter, target as GPUAdapter);
      else if (has('createCommandEncoder')) watchDevice(target as GPUDevice);
      else throw new TypeError('Only a GPU, a GPUAdapter or a GPUDevice can be watched.');
    },
    get isBusy() {
      return busy.size > 0;
    },
    observed: () => profile.observed(),
    settle,
    collect() {
      for (const recorder of busy) recorder.collect();
      return busy.size === 0;
    },
    async stop() {
      isStopped = true;
      commands.isStopped = true;
      // Until then, a device that is destroyed must still wait for its read-backs.
      await settle();
      commands.stop();
      return profile.observed();
    },
  };
}
