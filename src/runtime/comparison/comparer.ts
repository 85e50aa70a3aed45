import { SCALARS, scalarFromBits } from '../../data/scalars.js';
import { locator, rowsOf, texelOf } from '../../data/texture-formats.js';
import type { TextureShape } from '../../spec/job/texture-spec.js';
import type { Notice } from '../../spec/results/job.js';
import type { TrialError } from '../../spec/results/trial.js';
import { clamp } from '../../util/collections.js';
import type { Resident } from '../buffers/resident.js';
import { bufferUsage, createReadback, read } from '../device.js';
import type { Builtin, Builtins } from '../pipelines/builtins.js';
import { encodePass, type Launch, launchOf } from '../pipelines/launch.js';
import { COMPARE_WGSL } from './compare.wgsl.js';

const KINDS = { integer: 0, f32: 1, f16: 2, unorm: 3, snorm: 4 };
/** Keeps rounding from making a tolerance of one step a little less than that. */
const STEP_SLACK = 1e-3;
const SUMMARY_BYTES = 28;
const RULE_WORDS = 8;
const ELEMENTS_PER_WORKGROUP = 4096;
const MAX_WORKGROUPS = 16_384;

export const COMPARE: Builtin = { code: COMPARE_WGSL, entryPoint: 'compare' };
export const FETCH_FIRST: Builtin = { code: COMPARE_WGSL, entryPoint: 'fetchFirst' };
const SURVEY: Builtin = { code: COMPARE_WGSL, entryPoint: 'survey' };

export interface Comparison {
  name: string;
  got: Resident;
  want: Resident;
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

/** Packs the struct `Rule` of compare.wgsl. */
function ruleOf({ got, atol, rtol, nanMayMatch }: Comparison): Uint32Array<ArrayBuffer> {
  const { type, length, texture } = got.contents;
  const { bytes, bounds, norm } = SCALARS[type];
  const fraction = norm && (norm.least < 0 ? 'snorm' : 'unorm');
  const kind = KINDS[bounds ? 'integer' : (fraction ?? (type as 'f32' | 'f16'))];
  const { bytes: rowBytes = 0, paddedBytes = 0 } = texture ? rowsOf(texture) : {};
  const rule = new Uint32Array(RULE_WORDS);
  rule.set([kind, length, 0, 0, Number(nanMayMatch), 8 * bytes, rowBytes / bytes, (paddedBytes - rowBytes) / bytes]);
  new Float32Array(rule.buffer).set([norm ? atol * norm.scale + STEP_SLACK : atol, rtol], 2);
  return rule;
}

function placeIn(texture: TextureShape, index: number): { texel: number[]; channel: string } {
  const [x = 0, y = 0, z = 0, channel = 0] = locator(texture)(index);
  const axes = texture.size[2] > 1 ? 3 : Number.parseInt(texture.dimension, 10);
  return { texel: [x, y, z].slice(0, axes), channel: texelOf(texture.format).channels.charAt(channel) };
}

/** Checks an output on the device. */
export class Comparer implements Checker {
  private readonly rule: GPUBuffer;
  private readonly summary: GPUBuffer;
  private readonly readback: GPUBuffer;
  private readonly launches: Launch[];
  private readonly survey: () => Launch;

  constructor(
    device: GPUDevice,
    builtins: Builtins,
    readonly comparison: Comparison,
  ) {
    const { got, want } = comparison;
    const { length } = got.contents;
    const rule = ruleOf(comparison);
    this.rule = device.createBuffer({ size: rule.byteLength, usage: bufferUsage() });
    device.queue.writeBuffer(this.rule, 0, rule);
    this.summary = device.createBuffer({ size: SUMMARY_BYTES, usage: bufferUsage() });
    this.readback = createReadback(device, SUMMARY_BYTES);
    const buffers = [this.rule, got.buffer, want.buffer, this.summary];
    const workgroups = clamp(Math.ceil(length / ELEMENTS_PER_WORKGROUP), 1, MAX_WORKGROUPS);
    this.survey = () => launchOf(device, builtins.get(SURVEY), buffers, workgroups);
    this.launches = [
      launchOf(device, builtins.get(COMPARE), buffers, workgroups),
      launchOf(device, builtins.get(FETCH_FIRST), buffers, 1),
    ];
  }

  encode(encoder: GPUCommandEncoder, withSurvey = false): void {
    this.comparison.got.snapshot(encoder);
    encoder.clearBuffer(this.summary);
    encodePass(encoder, withSurvey ? [...this.launches, this.survey()] : this.launches);
    encoder.copyBufferToBuffer(this.summary, 0, this.readback, 0, SUMMARY_BYTES);
  }

  async mismatch(): Promise<TrialError | undefined> {
    const summary = new Uint32Array(await read(this.readback, SUMMARY_BYTES));
    const [mismatches = 0, invertedFirst = 0, gotBits = 0, wantBits = 0] = summary;
    if (mismatches === 0) return undefined;
    const { name: buffer, got: output } = this.comparison;
    const { type, length, texture } = output.contents;
    const [index, got, want] = [~invertedFirst >>> 0, scalarFromBits(type, gotBits), scalarFromBits(type, wantBits)];
    const cause = got === 'NaN' ? ', and a NaN passes only where "expect" asks for one' : '';
    const place = texture && placeIn(texture, index);
    const element = place ? `${buffer}(${place.texel.join(', ')}).${place.channel}` : `${buffer}[${index}]`;
    const message = `${element} is ${got}, but should be ${want}${cause}. ${mismatches} of ${length} elements differ.`;
    return { message, buffer, index, ...place, got, want, mismatches };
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
        `are mostly within atol (${atol}) of zero, so almost any small value passes. Lower its atol, or verify.atol.`,
      );
    if (infinite > 0 && !isStated)
      return warn('weak-check', `hold ${infinite} infinities, which any kernel that overflows there matches.`);
    return [];
  }

  destroy(): void {
    for (const buffer of [this.rule, this.summary, this.readback]) buffer.destroy();
  }
}
