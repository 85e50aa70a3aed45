import { formatError } from '../../data/error-text.js';
import type { SampledCheck } from '../../data/host-functions.js';
import { toScalar } from '../../data/scalars.js';
import type { TrialError } from '../../spec/results/trial.js';
import { bufferUsage, createReadback, read, submit } from '../device.js';
import type { Builtin, Builtins } from '../pipelines/builtins.js';
import { encodePass, type Launch, launchOf } from '../pipelines/launch.js';
import type { Checker, Survey } from './checker.js';
import { GATHER_WGSL } from './gather.wgsl.js';

const GATHER: Builtin = { code: GATHER_WGSL };
const WORDS_PER_WORKGROUP = 256;

/** Checks an output on the host, by the words that a host function asks for. */
export class HostChecker implements Checker {
  private readonly buffers: { indices: GPUBuffer; picked: GPUBuffer; readback: GPUBuffer };
  private readonly launch: Launch;

  constructor(
    private readonly device: GPUDevice,
    builtins: Builtins,
    private readonly name: string,
    output: GPUBuffer,
    private readonly check: SampledCheck,
  ) {
    const { byteLength: size, length } = check.wordIndices;
    const [indices, picked] = [
      device.createBuffer({ size, usage: bufferUsage() }),
      device.createBuffer({ size, usage: bufferUsage() }),
    ];
    device.queue.writeBuffer(indices, 0, check.wordIndices as Uint32Array<ArrayBuffer>);
    this.buffers = { indices, picked, readback: createReadback(device, size) };
    this.launch = launchOf(
      device,
      builtins.get(GATHER),
      [output, indices, picked],
      Math.ceil(length / WORDS_PER_WORKGROUP),
    );
  }

  encode(encoder: GPUCommandEncoder): void {
    const { picked, readback } = this.buffers;
    encodePass(encoder, [this.launch]);
    encoder.copyBufferToBuffer(picked, 0, readback, 0, picked.size);
  }

  async mismatch(): Promise<TrialError | undefined> {
    const { readback } = this.buffers;
    const found = this.check.verify(new Uint32Array(await read(readback, readback.size)));
    if (!found) return undefined;
    const { index, got, want, mismatches } = found;
    const usual = `${this.name}[${index}] is ${got}, but should be ${want}. ${mismatches} of the elements checked differ.`;
    const maxError = Number.isNaN(found.maxError) ? Number.POSITIVE_INFINITY : found.maxError;
    const largest = Number.isFinite(maxError) ? ` The largest error is ${formatError(maxError)}.` : '';
    return {
      message: (found.message ?? usual) + largest,
      cause: 'mismatch',
      buffer: this.name,
      index,
      got: toScalar(got),
      want: toScalar(want),
      mismatches,
      maxError: toScalar(maxError),
    };
  }

  async survey(): Promise<Survey> {
    await submit(this.device, (encoder) => this.encode(encoder));
    return { name: this.name, differing: (await this.mismatch())?.mismatches ?? 0 };
  }

  destroy(): void {
    for (const buffer of Object.values(this.buffers)) buffer.destroy();
  }
}
