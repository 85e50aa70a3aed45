import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { dataBytes } from '../../data/contents.js';
import type { SharedBuffer } from '../../plan/program.js';
import { at, cached } from '../../util/collections.js';
import { unlessAborted } from '../../util/promises.js';
import type {
  AuditFindings,
  AuditRequest,
  Captured,
  CaseSession,
  CaseSetup,
  RetimeOutcome,
  RetimeRequest,
  Runnable,
  TrialOutcome,
  TrialRequest,
} from '../device.js';
import { CHUNKS } from '../wire/channel.js';
import { readAhead } from '../wire/chunks.js';
import type { Call } from '../wire/messages.js';
import type { CaseBlobs } from './case-blobs.js';
import type { Expectation, GuestLink } from './guest-link.js';
import type { Report } from './guest-messages.js';
import { readCapture, readFindings, readRetiming, readTrial } from './replies.js';

/** What a case has from its job's session. */
export interface RemoteJobLink {
  link: GuestLink;
  blobs: CaseBlobs;
  scratchFolder: string;
  /** What to assume until the page has reported its own. */
  parallelism: number;
  signal: AbortSignal;
  refusesNewConfigs(): boolean;
  onReport(report: Report): void;
  onClose(): void;
}

/** A case that is open in a guest's page. Its calls are sent at once, so that many are under way despite the delay. */
export class RemoteCaseSession implements CaseSession {
  readonly signal: AbortSignal;
  parallelism: number;
  sharesSpans: boolean;
  private readonly stopper = new AbortController();
  private readonly closing = new AbortController();
  private readonly unwantedNumbers = new WeakMap<AbortSignal, number>();
  private signals = 0;

  constructor(
    private readonly setup: CaseSetup,
    private readonly job: RemoteJobLink,
  ) {
    this.signal = this.stopper.signal;
    setMaxListeners(0, this.signal, this.closing.signal);
    this.parallelism = job.parallelism;
    this.sharesSpans = setup.allowsSharedSpans;
    for (const signal of [job.signal, job.link.signal]) this.onAbort(signal, () => this.abort(signal.reason));
    job.link.send({ type: 'openCase', setup });
  }

  get acceptsNewConfigs(): boolean {
    return !this.job.refusesNewConfigs();
  }

  runTrial(request: TrialRequest, unwanted: AbortSignal): Promise<TrialOutcome | undefined> {
    const config = this.shared(request.config);
    const argument = { request: { ...request, config }, unwanted: this.numberOf(unwanted) };
    return this.call({ method: 'runTrial', argument }, { read: (result) => readTrial(result, config.program) });
  }

  retime(request: RetimeRequest): Promise<RetimeOutcome> {
    const configs = request.configs.map((each) => ({ ...each, config: this.shared(each.config) }));
    const argument = { ...request, configs };
    return this.call({ method: 'retime', argument }, { read: (result) => readRetiming(result, request) });
  }

  precompile(configs: readonly Runnable[], unwanted: AbortSignal): void {
    const shared = configs.map((config) => this.shared(config));
    this.job.link.send({ type: 'precompile', configs: shared, unwanted: this.numberOf(unwanted) });
  }

  expectOutputsOf(config: Runnable): Promise<void> {
    const { program } = config;
    return this.call({ method: 'expectOutputsOf', argument: this.shared(config) }, { read: () => {}, program });
  }

  audit(request: AuditRequest): Promise<AuditFindings> {
    const { timeMs, originalMs, instrumented, twins, inputs, unfilled } = request;
    const programs = twins?.flatMap(({ original, rewritten }) => [original, rewritten]) ?? [];
    if (instrumented) programs.push(instrumented.program);
    for (const program of programs) this.job.blobs.allowThoseOf(program);
    const argument = { config: this.shared(request.config), timeMs, originalMs, instrumented, twins, inputs, unfilled };
    return this.call({ method: 'audit', argument }, { read: (result) => readFindings(result, request) });
  }

  async captureOutputs(config: Runnable, buffers: readonly string[]): Promise<Captured> {
    const { ids, mismatch } = await this.call(
      { method: 'captureOutputs', argument: { config: this.shared(config), buffers } },
      { read: (result) => readCapture(result, buffers.length) },
    );
    const outputs: [string, string][] = [];
    for (const [index, name] of buffers.entries()) {
      const { contents } = this.setup.dataset[name] as SharedBuffer;
      outputs.push([name, await this.fetchOutput(at(ids, index), dataBytes(contents))]);
    }
    return { outputs: Object.fromEntries(outputs), mismatch };
  }

  abort(reason: unknown): void {
    if (this.signal.aborted) return;
    this.stopper.abort(reason);
    if (!this.closing.signal.aborted) this.job.link.send({ type: 'abortCase' });
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.job.onClose();
    this.job.link.send({ type: 'closeCase' });
    await rm(this.job.scratchFolder, { recursive: true, force: true });
  }

  /** The service asks for each chunk and names the file, so a page can send nothing else, and to nowhere else. */
  private async fetchOutput(id: string, size: number): Promise<string> {
    const readChunk = (offset: number): Promise<Uint8Array> => {
      const read = (_result: unknown, bytes: Uint8Array): Uint8Array => {
        if (bytes.length !== Math.min(CHUNKS.bytes, size - offset)) throw new Error('An output has the wrong size.');
        return bytes;
      };
      return this.call({ method: 'readOutput', argument: { id, offset } }, { read });
    };
    const name = randomUUID();
    await mkdir(this.job.scratchFolder, { recursive: true });
    await pipeline(readAhead(size, readChunk), createWriteStream(join(this.job.scratchFolder, name)));
    return name;
  }

  private async call<T>(request: Call, expectation: Expectation<T>): Promise<T> {
    this.signal.throwIfAborted();
    const onReport = (report: Report): void => {
      this.parallelism = report.parallelism ?? this.parallelism;
      this.sharesSpans = report.sharesSpans ?? this.sharesSpans;
      this.job.onReport(report);
    };
    return unlessAborted(this.job.link.call(request, { ...expectation, onReport }), this.signal);
  }

  /** A config as plain data, whose blobs the page may now read. */
  private shared({ program, isRepeatable, scratchBytes, isInstrumented, unreadable }: Runnable): Runnable {
    this.job.blobs.allowThoseOf(program);
    const complaint = unreadable && {
      message: unreadable.message,
      offset: unreadable.offset,
      shader: unreadable.shader,
    };
    return { program, isRepeatable, scratchBytes, isInstrumented, unreadable: complaint };
  }

  private numberOf(signal: AbortSignal): number {
    return cached(this.unwantedNumbers, signal, () => {
      const unwanted = this.signals++;
      this.onAbort(signal, () => this.job.link.send({ type: 'unwanted', unwanted }));
      return unwanted;
    });
  }

  private onAbort(signal: AbortSignal, listener: () => void): void {
    if (signal.aborted) listener();
    signal.addEventListener('abort', listener);
    this.closing.signal.addEventListener('abort', () => signal.removeEventListener('abort', listener));
  }
}
