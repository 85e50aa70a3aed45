import { setTimeout } from 'node:timers/promises';
import { requestAdapter } from '../hosts/node/dawn/instance.js';
import { pollEagerly } from '../hosts/node/dawn/polling.js';
import type { Dataset, Program } from '../plan/program.js';
import type { Notice } from '../spec/results/job.js';
import type { TrialError } from '../spec/results/trial.js';
import type { Batch } from '../timing/clock-guard.js';
import { range } from '../util/collections.js';
import { BoundProgram } from './bound-program.js';
import { CompileError, Compiler } from './compiler.js';
import { type OpenDevice, scoped } from './device.js';
import { download } from './download.js';
import type { Instruments } from './instruments.js';
import { JobData } from './job-data.js';
import type { LoadPurpose, OutputFiles, RunnerApi, TimeRequest } from './protocol.js';
import type { Resident } from './resident.js';
import { type Step, submit } from './stopwatch.js';

const COMPILE_HEAD_START_MS = 2;

/** A runner's work on its open device. `RunnerApi` documents each call. */
export class Session implements Omit<RunnerApi, 'open'> {
  private readonly device: GPUDevice;
  private readonly compiler: Compiler;
  private readonly programs = new Map<number, BoundProgram>();
  private data: JobData;
  private spareDevice: GPUDevice | undefined;

  constructor(
    private readonly open: OpenDevice,
    private readonly instruments: Instruments,
  ) {
    this.device = open.device;
    this.compiler = new Compiler(open.device);
    this.data = new JobData(open.device, instruments.comparePipelines, {});
  }

  stage(dataset: Dataset): Promise<void> {
    this.data.destroy();
    this.data = new JobData(this.device, this.instruments.comparePipelines, dataset);
    return scoped(this.device, () => this.data.stage());
  }

  stageExpected(files: OutputFiles | undefined): Promise<void> {
    return scoped(this.device, () => this.data.stageExpected(files));
  }

  async upload(): Promise<void> {
    const { data, device } = this;
    await this.promptly(async () => {
      await data.stream(this.instruments.drawPipeline);
      await submit(device, () => data.upload());
      await device.queue.onSubmittedWorkDone();
    }, Number.POSITIVE_INFINITY);
  }

  async compile({ id, program }: { id: number; program: Program }): ReturnType<RunnerApi['compile']> {
    const wasCached = this.compiler.has(program);
    try {
      // The host's checks are prepared on this thread while Dawn's compile.
      const [pipelines] = await Promise.all([this.compiler.compile(program), this.prepareHostChecks(program)]);
      const bound = new BoundProgram(this.device, program, pipelines, this.data);
      this.programs.set(id, bound);
      bound.bindEarly();
      return { wasCached };
    } catch (error) {
      if (error instanceof CompileError) return { diagnostic: error.diagnostic, wasCached };
      throw error;
    }
  }

  check({ id, cold, only }: Parameters<RunnerApi['check']>[0]): Promise<Batch & { mismatch?: TrialError }> {
    return this.promptly(async () => {
      const program = this.programs.get(id) as BoundProgram;
      const batch = await this.run({ id, cold, slots: 1, runsPerSlot: 1 }, (encoder) => {
        for (const checker of program.checkers) checker.encode(encoder);
      });
      const mismatches = await Promise.all(program.checkers.map((checker) => checker.mismatch()));
      return {
        ...batch,
        mismatch: mismatches.find((found) => found && (only?.includes(found.buffer as string) ?? true)),
      };
    });
  }

  time(request: TimeRequest): Promise<Batch> {
    return this.promptly(() => this.run(request));
  }

  async capture({ id, files }: { id: number; files: OutputFiles }): Promise<void> {
    await this.time({ id, cold: false, slots: 1, runsPerSlot: 1 });
    for (const [name, path] of Object.entries(files)) {
      const output = this.data.buffers.get(name) as Resident;
      await this.promptly(() => download(this.device, output, path), Number.POSITIVE_INFINITY);
    }
  }

  async findWeakChecks(id: number): Promise<Notice[]> {
    const { checkers } = this.programs.get(id) as BoundProgram;
    await submit(this.device, (encoder) => {
      for (const buffer of this.data.buffers.values()) buffer.restore(encoder, false);
      for (const checker of checkers) checker.encode(encoder, true);
    });
    return (await Promise.all(checkers.map((checker) => checker.weakness()))).flat();
  }

  load(purpose: LoadPurpose): Promise<number> {
    return this.instruments.load(purpose);
  }

  async boost(): Promise<void> {
    this.spareDevice ??= await (await requestAdapter(this.open.info.name))?.requestDevice().catch(() => undefined);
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
  private promptly<T>(work: () => Promise<T>, maxMs?: number): Promise<T> {
    return this.open.info.software ? work() : pollEagerly(work, maxMs);
  }

  private async run(request: TimeRequest, last?: Step): Promise<Batch> {
    const { buffers } = this.data;
    const { sentinel, stopwatch } = this.instruments;
    const program = this.programs.get(request.id) as BoundProgram;
    const slots = range(request.slots).flatMap((slot): Step[] => [
      (encoder) => {
        // Putting an output back pushes the inputs out of the caches, which the kernel's user never pays for.
        if (slot === 0 || !request.isRepeatable) program.restore(encoder);
        if (request.cold) this.instruments.evictCaches(encoder);
      },
      { launches: program.launches, repeats: request.runsPerSlot },
    ]);
    try {
      await program.bind();
      const reading = stopwatch([...sentinel, ...slots, ...sentinel, ...(last ? [last] : [])]);
      const [[before = 0, ...spansMs]] = await Promise.all([reading, this.instruments.coast()]);
      return { sentinelsMs: [before, spansMs.pop() ?? 0], spansMs };
    } catch (error) {
      for (const buffer of buffers.values()) buffer.distrust();
      throw error;
    }
  }

  private async prepareHostChecks({ expected }: Program): Promise<void> {
    const calls = Object.entries(expected).flatMap(([name, source]) =>
      source.kind === 'host' ? { name, source } : [],
    );
    // Lets the compile get as far as Dawn's threads first.
    if (calls.length > 0) await setTimeout(COMPILE_HEAD_START_MS);
    for (const { name, source } of calls) this.data.prepare(name, source);
  }
}
