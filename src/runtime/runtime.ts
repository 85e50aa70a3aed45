import type { Dataset, Program } from '../plan/program.js';
import type { Notice } from '../spec/results/job.js';
import type { TrialError } from '../spec/results/trial.js';
import type { Batch } from '../timing/clock-guard.js';
import type { TimerTraits } from '../timing/coarse-timer.js';
import { Probe } from './audit/probe.js';
import { download } from './buffers/download.js';
import type { Resident } from './buffers/resident.js';
import { Sources } from './buffers/sources.js';
import { COMPARE, FETCH_FIRST } from './comparison/comparer.js';
import { Verdict } from './comparison/verdict.js';
import { findWeakChecks } from './comparison/weak-checks.js';
import { type OpenDevice, openDevice, submit } from './device.js';
import type { RuntimeHost, Wait } from './host.js';
import { JobData } from './job-data.js';
import { BoundProgram } from './pipelines/bound-program.js';
import { Builtins } from './pipelines/builtins.js';
import { CompileError, Compiler } from './pipelines/compiler.js';
import type {
  CheckRequest,
  CheckResult,
  LoadPurpose,
  OutputBlobs,
  ProbeRequest,
  ProbeResult,
  RunnerApi,
  RunnerOptions,
  TimeRequest,
} from './protocol.js';
import { type BatchOptions, runBatch } from './timers/batch.js';
import { Instruments, sentinelFor } from './timers/instruments.js';

const COMPILE_HEAD_START_MS = 2;

/** A runner's work on its open device. `RunnerApi` documents each call. */
export class Runtime implements Omit<RunnerApi, 'open'> {
  readonly info: OpenDevice['info'];
  private readonly device: GPUDevice;
  private readonly compiler: Compiler;
  private readonly instruments: Instruments;
  private readonly programs = new Map<number, BoundProgram>();
  private data: JobData;
  /** Staging may wait for the host, and the calls that came after it must still find its data. */
  private staging: Promise<unknown> = Promise.resolve();
  private spareDevice: GPUDevice | undefined;

  private constructor(
    private readonly host: RuntimeHost,
    opened: OpenDevice,
    private readonly builtins: Builtins,
    timer: TimerTraits | undefined,
  ) {
    this.info = opened.info;
    this.device = opened.device;
    this.compiler = new Compiler(opened.device);
    this.instruments = new Instruments(opened, builtins, host, timer);
    this.data = new JobData(opened.device, builtins, new Sources(host), {});
  }

  static async open(host: RuntimeHost, options: RunnerOptions): Promise<Runtime> {
    const opened = await openDevice(await host.requestAdapter(options.adapter), options);
    void opened.device.lost.then(({ message }) => host.onDeviceLost(message));
    const builtins = new Builtins(opened.device);
    const compile = (): Promise<void> => builtins.precompile([COMPARE, FETCH_FIRST, sentinelFor(opened)]);
    await (opened.info.software ? compile() : host.startCompiling(compile));
    return new Runtime(host, opened, builtins, options.timer);
  }

  surveyTimer(): Promise<TimerTraits | undefined> {
    return this.poll('batch', () => this.instruments.surveyTimer());
  }

  stage(dataset: Dataset): Promise<void> {
    return this.afterStaging(() => {
      this.data.destroy();
      this.data = new JobData(this.device, this.builtins, new Sources(this.host), dataset);
      return this.data.stage();
    });
  }

  stageExpected(outputs: OutputBlobs | undefined): Promise<void> {
    return this.afterStaging(() => this.data.stageExpected(outputs ?? {}));
  }

  async upload(): Promise<void> {
    await this.staging;
    const { data, device } = this;
    await this.poll('transfer', async () => {
      await data.stream();
      await submit(device, () => data.upload());
      await device.queue.onSubmittedWorkDone();
    });
  }

  async compile({ id, program }: { id: number; program: Program }): ReturnType<RunnerApi['compile']> {
    const wasCached = this.compiler.has(program);
    try {
      // The host's checks are prepared on this thread while Dawn's compile.
      const [pipelines] = await Promise.all([this.compiler.compile(program), this.prepareSources(program)]);
      const bound = new BoundProgram(this.device, program, pipelines, this.data);
      this.programs.set(id, bound);
      bound.bindEarly();
      return { wasCached };
    } catch (error) {
      if (error instanceof CompileError) return { diagnostic: error.diagnostic, wasCached };
      throw error;
    }
  }

  /** `onQueued` is called where batches overlap, as soon as other work may follow this one. */
  check({ id, cold, only, mayOverlap }: CheckRequest, onQueued?: () => void): Promise<CheckResult> {
    return this.poll('batch', async () => {
      const program = this.programs.get(id) as BoundProgram;
      const verdict = new Verdict(program, { only, mayOverlap: mayOverlap && this.instruments.overlapsBatches });
      const options: BatchOptions = {
        last: (encoder) => verdict.encode(encoder),
        onQueued() {
          void verdict.read();
          if (!verdict.needsOutputs) onQueued?.();
        },
      };
      const batch = await this.run({ id, cold, slots: 1, runsPerSlot: 1 }, options).finally(() => verdict.ended());
      return { ...batch, ...(await verdict.read()) };
    });
  }

  /** `onQueued` is as in `check`. */
  time(request: TimeRequest, onQueued?: () => void): Promise<Batch> {
    return this.poll('batch', () => this.run(request, { onQueued }));
  }

  async capture({ id, outputs }: { id: number; outputs: OutputBlobs }): Promise<TrialError | undefined> {
    const { mismatch } = await this.check({ id, cold: false });
    for (const [name, blob] of Object.entries(outputs)) {
      const output = this.data.buffers.get(name) as Resident;
      await this.poll('transfer', () => this.host.writeBlob(blob, download(this.device, output)));
    }
    return mismatch;
  }

  probe({ id, ...request }: ProbeRequest & { id: number }): Promise<ProbeResult> {
    const probe = new Probe(this.device, this.builtins, this.programs.get(id) as BoundProgram);
    return this.poll('batch', () => this.distrustingOnFailure(() => probe.run(request)));
  }

  findWeakChecks({ id, isRepeatable }: Parameters<RunnerApi['findWeakChecks']>[0]): Promise<Notice[]> {
    return findWeakChecks(this.device, this.data, this.programs.get(id) as BoundProgram, isRepeatable);
  }

  load(purpose: LoadPurpose): Promise<number> {
    return this.poll('load', () => this.instruments.load(purpose));
  }

  async boost(): Promise<void> {
    this.spareDevice ??= await (await this.host.requestAdapter(this.info.name))?.requestDevice().catch(() => undefined);
  }

  async release(id: number): Promise<void> {
    this.programs.get(id)?.destroy();
    this.programs.delete(id);
  }

  async unload(): Promise<void> {
    for (const id of [...this.programs.keys()]) await this.release(id);
    await this.stage({});
    // Dawn frees memory only when the device next finishes something.
    await submit(this.device, () => {});
    await this.device.queue.onSubmittedWorkDone();
  }

  async clear(): Promise<void> {
    this.spareDevice?.destroy();
    this.spareDevice = undefined;
    this.compiler.clear();
    this.instruments.clear();
    await this.unload();
    // Pipelines and modules live until their small JavaScript wrappers are collected, which nothing else prompts.
    globalThis.gc?.();
  }

  /** On a software adapter, eager polling would take a core from the kernel that is being timed. */
  private poll<T>(wait: Wait, work: () => Promise<T>): Promise<T> {
    return this.info.software ? work() : this.host.poll(wait, work);
  }

  private afterStaging(stage: () => Promise<void>): Promise<void> {
    const staged = this.staging.then(stage);
    this.staging = staged.catch(() => {});
    return staged;
  }

  private run(request: TimeRequest, options: BatchOptions): Promise<Batch> {
    const program = this.programs.get(request.id) as BoundProgram;
    return this.distrustingOnFailure(() => runBatch(this.instruments, program, request, options));
  }

  /** A submit that was refused has put nothing back. */
  private async distrustingOnFailure<T>(run: () => Promise<T>): Promise<T> {
    try {
      return await run();
    } catch (error) {
      for (const buffer of this.data.buffers.values()) buffer.distrust();
      throw error;
    }
  }

  private async prepareSources({ locals, expected }: Program): Promise<void> {
    await this.staging;
    const calls = Object.entries(expected).flatMap(([name, source]) =>
      source.kind === 'host' ? { name, source } : [],
    );
    // Lets the compile get as far as Dawn's threads first.
    if (calls.length > 0) await new Promise((resolve) => setTimeout(resolve, COMPILE_HEAD_START_MS));
    await this.data.sources.load([...Object.values(locals).map(({ source }) => source), ...Object.values(expected)]);
    for (const { name, source } of calls) this.data.prepare(name, source);
  }
}
