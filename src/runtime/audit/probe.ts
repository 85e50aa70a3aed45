import type { Contents } from '../../data/contents.js';
import { at, clamp } from '../../util/collections.js';
import type { Part } from '../buffers/part.js';
import type { Resident } from '../buffers/resident.js';
import { bufferUsage, createReadback, read, submit } from '../device.js';
import type { BoundProgram } from '../pipelines/bound-program.js';
import type { Builtins } from '../pipelines/builtins.js';
import { encodePass, launchOf } from '../pipelines/launch.js';
import type { LeftoverKind, ProbeRequest, ProbeResult } from '../protocol.js';
import { CHECKSUM, CHECKSUM_INVOCATIONS } from './checksum.wgsl.js';

const LEFTOVER_WORDS: Record<LeftoverKind, Partial<Record<Contents['type'], number>>> = {
  // 1234.5, 1000 and 1021: plainly not zero, but a kernel that takes one for a count still ends.
  small: { f32: 0x449a5000, f16: 0x63d063d0, i32: 1021, u32: 1021 },
  // About 1e30, 60,000, and nearly the greatest integers.
  huge: { f32: 0x7149f2ca, f16: 0x7b537b53, i32: 0x7fffff00, u32: 0x7fffff00 },
  negative: { f32: 0xf149f2ca, f16: 0xfb53fb53, i32: 0x80000100, u32: 0xffffff00 },
};
const LEFTOVER_TEXELS = 0x5b5b5b5b;
const LEFTOVER_BYTES = 2 ** 18;
const MAX_CHECKSUM_WORKGROUPS = 4096;
const WORDS_PER_INVOCATION = 16;

/** One untimed, checked run of a program, under the conditions that an audit asks for. */
export class Probe {
  private readonly owned: GPUBuffer[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly builtins: Builtins,
    private readonly program: BoundProgram,
  ) {}

  async run({ leftovers, nansMatch, watch = [], write = {}, keep, read: wanted }: ProbeRequest): Promise<ProbeResult> {
    const { device, program } = this;
    const watched = watch.filter(
      (name) => program.residentOf(name).buffer.size <= device.limits.maxStorageBufferBindingSize,
    );
    // Two checksums for each watched buffer, and then the words that are asked for.
    const bytes = 4 * (2 * watched.length + (wanted?.words ?? 0));
    const readback = this.own(createReadback(device, Math.max(4, bytes)));
    try {
      await program.bind();
      await submit(device, (encoder) => {
        for (const [name, words] of Object.entries(write))
          device.queue.writeBuffer(program.residentOf(name).buffer, 0, Uint32Array.from(words));
        program.restore(encoder, keep);
        if (leftovers) for (const name of leftovers.buffers) this.fillWithLeftovers(encoder, name, leftovers.kind);
        const takeChecksums = (first: number): void => {
          for (const [index, name] of watched.entries())
            encoder.copyBufferToBuffer(
              this.checksum(encoder, program.residentOf(name)),
              0,
              readback,
              4 * (first + index),
              4,
            );
        };
        takeChecksums(0);
        encodePass(encoder, program.launches);
        takeChecksums(watched.length);
        if (wanted)
          encoder.copyBufferToBuffer(
            program.residentOf(wanted.buffer).buffer,
            0,
            readback,
            8 * watched.length,
            4 * wanted.words,
          );
        for (const checker of program.checkers) checker.encode(encoder);
      });
      const [contents, mismatches] = await Promise.all([
        read(readback, readback.size),
        Promise.all(program.checkers.map((checker) => checker.mismatch({ nansMatch }))),
      ]);
      const words = [...new Uint32Array(contents, 0, bytes / 4)];
      return {
        mismatch: mismatches.find(Boolean),
        changed: watched.filter((_, index) => at(words, index) !== at(words, watched.length + index)),
        words: words.slice(2 * watched.length),
      };
    } finally {
      for (const buffer of this.owned.splice(0)) buffer.destroy();
    }
  }

  /** What lies outside the parts that the program uses keeps its zeros. */
  private fillWithLeftovers(encoder: GPUCommandEncoder, name: string, kind: LeftoverKind): void {
    const [resident, parts] = [this.program.residentOf(name), this.program.partsOf(name, 'any')];
    const { buffer, contents } = resident;
    const size = Math.min(buffer.size, LEFTOVER_BYTES);
    const pattern = this.own(this.device.createBuffer({ size, usage: bufferUsage() }));
    const word = LEFTOVER_WORDS[kind][contents.type] ?? LEFTOVER_TEXELS;
    this.device.queue.writeBuffer(pattern, 0, new Uint32Array(size / 4).fill(word));
    const isWhole = parts.some((part) => part.size === undefined);
    for (const { offset: start = 0, size: bytes = buffer.size } of isWhole ? [{} as Part] : parts) {
      for (let done = 0; done < bytes; done += size)
        encoder.copyBufferToBuffer(pattern, 0, buffer, start + done, Math.min(size, bytes - done));
    }
    for (const part of parts) resident.takeFromBuffer?.(encoder, part);
  }

  private checksum(encoder: GPUCommandEncoder, resident: Resident): GPUBuffer {
    const { device } = this;
    const { buffer } = resident;
    const total = this.own(device.createBuffer({ size: 4, usage: bufferUsage() }));
    const workgroups = Math.ceil(buffer.size / 4 / WORDS_PER_INVOCATION / CHECKSUM_INVOCATIONS);
    resident.snapshot(encoder);
    const pipeline = this.builtins.get(CHECKSUM);
    encodePass(encoder, [launchOf(device, pipeline, [buffer, total], clamp(workgroups, 1, MAX_CHECKSUM_WORKGROUPS))]);
    return total;
  }

  private own(buffer: GPUBuffer): GPUBuffer {
    this.owned.push(buffer);
    return buffer;
  }
}
