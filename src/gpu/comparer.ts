import { scalarFromBits } from '../data/scalars.js';
import type { ScalarType } from '../job/buffer-spec.js';
import type { Notice } from '../job/job.js';
import type { TrialError } from '../job/trial.js';
import { clamp } from '../util/collections.js';
import { compileBuiltin, encodePass, type Launch, launchOf } from './builtin-kernel.js';
import { bufferUsage, createReadback, read } from './device.js';
import type { ResidentBuffer } from './resident-buffer.js';

const KINDS: Record<ScalarType, number> = { u32: 0, i32: 0, f32: 1, f16: 2 };
const SUMMARY_BYTES = 28;
const RULE_WORDS = 8;
const ELEMENTS_PER_WORKGROUP = 4096;
const MAX_WORKGROUPS = 16_384;

export interface ComparePipelines {
  compare: GPUComputePipeline;
  fetchFirst: GPUComputePipeline;
  survey: GPUComputePipeline;
  gather: GPUComputePipeline;
}

export async function compileComparer(device: GPUDevice): Promise<ComparePipelines> {
  const [compare, fetchFirst, survey, gather] = await Promise.all([
    compileBuiltin(device, 'compare.wgsl', { entryPoint: 'compare' }),
    compileBuiltin(device, 'compare.wgsl', { entryPoint: 'fetchFirst' }),
    compileBuiltin(device, 'compare.wgsl', { entryPoint: 'survey' }),
    compileBuiltin(device, 'gather.wgsl'),
  ]);
  return { compare, fetchFirst, survey, gather };
}

export interface Comparison {
  name: string;
  got: ResidentBuffer;
  want: ResidentBuffer;
  atol: number;
  rtol: number;
  /** Only `expect` can ask for a NaN. One from a reference or a baseline is a fault there. */
  nanMayMatch: boolean;
}

/** Checks one output buffer. */
export interface Checker {
  encode(encoder: GPUCommandEncoder, withSurvey?: boolean): void;
  /** The outcome of the last check that was submitted. */
  mismatch(): Promise<TrialError | undefined>;
  /** What makes the check worth little, after one with a survey of the buffer as it is before a run. */
  weakness(): Promise<Notice[]>;
  destroy(): void;
}

export function vacuousCheck(name: string): Notice {
  const message = `The right contents of "${name}" equal what it holds before the run, so a kernel that does nothing passes.`;
  return { code: 'vacuous-check', message };
}

/** Checks an output on the device. */
export class Comparer implements Checker {
  private readonly rule: GPUBuffer;
  private readonly summary: GPUBuffer;
  private readonly readback: GPUBuffer;
  private readonly launches: Launch[];
  private readonly survey: Launch;

  constructor(
    device: GPUDevice,
    pipelines: ComparePipelines,
    readonly comparison: Comparison,
  ) {
    const { got, want, atol, rtol, nanMayMatch } = comparison;
    const { type, length } = got.contents;
    const rule = new Uint32Array(RULE_WORDS);
    rule.set([KINDS[type], length, 0, 0, Number(nanMayMatch)]);
    new Float32Array(rule.buffer).set([atol, rtol], 2);
    this.rule = device.createBuffer({ size: rule.byteLength, usage: bufferUsage() });
    device.queue.writeBuffer(this.rule, 0, rule);
    this.summary = device.createBuffer({ size: SUMMARY_BYTES, usage: bufferUsage() });
    this.readback = createReadback(device, SUMMARY_BYTES);
    const buffers = [this.rule, got.buffer, want.buffer, this.summary];
    const workgroups = clamp(Math.ceil(length / ELEMENTS_PER_WORKGROUP), 1, MAX_WORKGROUPS);
    this.survey = launchOf(device, pipelines.survey, buffers, workgroups);
    this.launches = [
      launchOf(device, pipelines.compare, buffers, workgroups),
      launchOf(device, pipelines.fetchFirst, buffers, 1),
    ];
  }

  encode(encoder: GPUCommandEncoder, withSurvey = false): void {
    encoder.clearBuffer(this.summary);
    encodePass(encoder, withSurvey ? [...this.launches, this.survey] : this.launches);
    encoder.copyBufferToBuffer(this.summary, 0, this.readback, 0, SUMMARY_BYTES);
  }

  async mismatch(): Promise<TrialError | undefined> {
    const summary = new Uint32Array(await read(this.readback, SUMMARY_BYTES));
    const [mismatches = 0, invertedFirst = 0, gotBits = 0, wantBits = 0] = summary;
    if (mismatches === 0) return undefined;
    const { name: buffer, got: output } = this.comparison;
    const { type, length } = output.contents;
    const [index, got, want] = [~invertedFirst >>> 0, scalarFromBits(type, gotBits), scalarFromBits(type, wantBits)];
    const cause = got === 'NaN' ? ', and a NaN passes only where "expect" asks for one' : '';
    const message = `${buffer}[${index}] is ${got}, but should be ${want}${cause}. ${mismatches} of ${length} elements differ.`;
    return { message, buffer, index, got, want, mismatches };
  }

  async weakness(): Promise<Notice[]> {
    const [mismatches, , , , tiny = 0, nonZero = 0, infinite = 0] = new Uint32Array(
      await read(this.readback, SUMMARY_BYTES),
    );
    const { name, atol, nanMayMatch: isStated } = this.comparison;
    const warn = (code: string, cause: string): Notice[] => [
      { code, message: `The right contents of "${name}" ${cause}` },
    ];
    if (mismatches === 0) return [vacuousCheck(name)];
    if (tiny > nonZero / 2)
      return warn(
        'weak-check',
        `are mostly within atol (${atol}) of zero, so almost any small value passes. Lower verify.atol.`,
      );
    if (infinite > 0 && !isStated)
      return warn('weak-check', `hold ${infinite} infinities, which any kernel that overflows there matches.`);
    return [];
  }

  destroy(): void {
    for (const buffer of [this.rule, this.summary, this.readback]) buffer.destroy();
  }
}
