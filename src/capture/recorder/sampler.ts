import { allBindings, mix } from './bindings.js';
import type { Size } from './kernel.js';
import type { Pass } from './pass.js';
import type { Pipeline, Profile } from './profile.js';
import { bufferSource, planSnapshot } from './snapshot-plan.js';
import type { SnapshotSchedule } from './snapshot-schedule.js';
import { Uncapturable } from './source.js';
import { StagedSnapshot } from './staged-snapshot.js';

const INDIRECT_BYTES = 12;

export type DispatchMethod = 'dispatchWorkgroups' | 'dispatchWorkgroupsIndirect';

/** Counts every dispatch, and gives some a pass of their own, with timestamps or copies around it. */
export class Sampler {
  constructor(
    private readonly profile: Profile,
    private readonly snapshots: boolean,
  ) {}

  /** True if it has encoded the dispatch itself. */
  dispatch(pass: Pass, pipeline: Pipeline, method: DispatchMethod, args: unknown[]): boolean {
    const { recording } = pass;
    const isFirstCall = !pipeline.kernel;
    const size = this.sizeOf(pass, pipeline, method, args);
    recording.count(size);
    const isTimeDue = size.timeline.isDue() && recording.recorder.hasTimestamps;
    const { schedule } = size;
    const isSnapshotDue = schedule?.isDue(size.encoded, recording.id);
    const needsWarmUp = isFirstCall && recording.recorder.compilesLate && recording.recorder.hasTimestamps;
    if (!isTimeDue && !isSnapshotDue && !needsWarmUp) return false;

    const { recorder, samples } = recording;
    const indirect = method === 'dispatchWorkgroupsIndirect' ? (args as [GPUBuffer, number]) : undefined;
    const snapshot = schedule && isSnapshotDue ? this.stage(pass, size, schedule, indirect) : undefined;
    // Copies change what the caches hold.
    const isCold = isFirstCall || snapshot !== undefined;
    const timestampWrites = isTimeDue ? recorder.timestamps.add(samples.blocks, size.timeline, isCold) : undefined;
    if (!snapshot && !timestampWrites && !needsWarmUp) return false;

    const commands = { device: recorder.device, encoder: pass.encoder, beginPass: () => pass.begin() };
    // This makes the adapter compile, and runs nothing. A direct dispatch of no workgroups would be skipped.
    if (needsWarmUp) pass.call('dispatchWorkgroupsIndirect', recorder.emptyGrid, 0);
    pass.suspend();
    if (snapshot) recorder.quietly(() => snapshot.copy('before', commands));
    pass.resume(timestampWrites);
    try {
      pass.call(method, ...args);
    } finally {
      pass.suspend();
      if (snapshot) recorder.quietly(() => snapshot.copy('after', commands));
    }
    return true;
  }

  private sizeOf({ groups }: Pass, pipeline: Pipeline, method: DispatchMethod, args: unknown[]): Size {
    const kernel = this.profile.kernelOf(pipeline);
    const isDirect = method === 'dispatchWorkgroups';
    const x = isDirect ? (args[0] as number) >>> 0 : -1;
    const y = isDirect ? ((args[1] ?? 1) as number) >>> 0 : 0;
    const z = isDirect ? ((args[2] ?? 1) as number) >>> 0 : 0;
    let key = mix(mix(mix(1, x), y), z);
    for (const { group, binding } of kernel.use.bindings ?? allBindings(groups)) {
      key = mix(key, groups[group]?.group?.entries[binding]?.shape ?? 0);
    }
    return kernel.encode(key, x, y, z);
  }

  /** Notes the reason on the size where it gives nothing. */
  private stage(
    { recording, groups, immediates }: Pass,
    size: Size,
    schedule: SnapshotSchedule,
    indirect: [GPUBuffer, number] | undefined,
  ): StagedSnapshot | undefined {
    const { device, store } = recording.recorder;
    const { bindings = allBindings(groups), usesImmediates } = size.kernel.use;
    schedule.attempt(size.encoded, recording.id);
    try {
      if (!this.snapshots) throw new Uncapturable('Snapshots were turned off.');
      const plan = planSnapshot(device, bindings, groups);
      const grid = indirect && bufferSource(indirect[0], Number(indirect[1]), INDIRECT_BYTES, 'Its indirect buffer');
      const snapshot = new StagedSnapshot(size, schedule, plan, grid, usesImmediates ? immediates : undefined);
      size.reason = store.reserve(snapshot);
      if (size.reason) return undefined;
      recording.samples.snapshots.push(snapshot);
      return snapshot;
    } catch (error) {
      // Anything else comes of arguments that WebGPU is about to refuse in its own words.
      size.reason = error instanceof Uncapturable ? error.message : `Its bindings could not be read: ${error}`;
      return undefined;
    }
  }
}
