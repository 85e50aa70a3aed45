import { dataBytes } from '../../data/contents.js';
import { placeAt } from '../../data/layout.js';
import { SCALARS, scalarFromBits } from '../../data/scalars.js';
import type { Scalar } from '../../spec/job/buffer-spec.js';
import type { TrialError } from '../../spec/results/trial.js';
import { at, clamp } from '../../util/collections.js';
import { bufferUsage, createReadback, read, submit } from '../device.js';
import type { Builtin, Builtins } from '../pipelines/builtins.js';
import { encodePass, type Launch, launchOf } from '../pipelines/launch.js';
import type { Checker, Doubt, Survey } from './checker.js';
import { COMPARE_MEMBERS_WGSL, COMPARE_WGSL } from './compare.wgsl.js';
import type { Comparison } from './comparison.js';
import { describeComputedNaNs, describeMismatch } from './describe.js';
import { packNodes, packOutput, stepBytes } from './pack-rules.js';
import { type Errors, passes, type Rule } from './rules.js';

const SUMMARY_FIELDS = [
  ...['mismatches', 'invertedFirst', 'got', 'want'],
  ...['integerError', 'floatError', 'relativeError', 'isFar'],
  ...['tiny', 'nonZero', 'infinite', 'marked'],
] as const;
type Summary = Record<(typeof SUMMARY_FIELDS)[number], number>;
const SUMMARY_BYTES = 4 * SUMMARY_FIELDS.length;
const ELEMENTS_PER_WORKGROUP = 4096;
const MAX_WORKGROUPS = 16_384;

export const COMPARE: Builtin = { code: COMPARE_WGSL, entryPoint: 'compare' };
export const FETCH_FIRST: Builtin = { code: COMPARE_WGSL, entryPoint: 'fetchFirst' };
const SURVEY: Builtin = { code: COMPARE_WGSL, entryPoint: 'survey' };
const COMPARE_MEMBERS: Builtin = { code: COMPARE_MEMBERS_WGSL, entryPoint: 'compare' };
const SURVEY_MEMBERS: Builtin = { code: COMPARE_MEMBERS_WGSL, entryPoint: 'survey' };

/** Checks an output on the device, element for element. */
export class Comparer implements Checker {
  private readonly output: GPUBuffer;
  private readonly nodes: GPUBuffer | undefined;
  private readonly summary: GPUBuffer;
  private readonly readback: GPUBuffer;
  private readonly freeReadbacks: GPUBuffer[] = [];
  private readonly launches: Launch[];
  private readonly surveyLaunch: () => Launch;

  constructor(
    private readonly device: GPUDevice,
    builtins: Builtins,
    protected readonly comparison: Comparison,
  ) {
    const { got, want, contents } = comparison;
    const create = (size: number): GPUBuffer => device.createBuffer({ size, usage: bufferUsage() });
    this.output = create(packOutput(comparison).byteLength);
    this.nodes = contents.layout && create(packNodes(comparison).byteLength);
    this.summary = create(SUMMARY_BYTES);
    this.readback = createReadback(device, SUMMARY_BYTES);
    this.sendRules();
    const shared = [this.output, got.buffer, want.buffer, this.summary];
    const buffers = this.nodes ? [...shared, this.nodes] : shared;
    const steps = dataBytes(contents) / stepBytes(comparison);
    const workgroups = clamp(Math.ceil(steps / ELEMENTS_PER_WORKGROUP), 1, MAX_WORKGROUPS);
    const launch = (builtin: Builtin): Launch => launchOf(device, builtins.get(builtin), buffers, workgroups);
    this.surveyLaunch = () => launch(this.nodes ? SURVEY_MEMBERS : SURVEY);
    this.launches = [
      launch(this.nodes ? COMPARE_MEMBERS : COMPARE),
      launchOf(device, builtins.get(FETCH_FIRST), shared, 1),
    ];
  }

  encode(encoder: GPUCommandEncoder, launches = this.launches, readback = this.readback): void {
    this.comparison.got.snapshot(encoder);
    encoder.clearBuffer(this.summary);
    encodePass(encoder, launches);
    encoder.copyBufferToBuffer(this.summary, 0, readback, 0, SUMMARY_BYTES);
  }

  encodeFirstLook?(encoder: GPUCommandEncoder): () => Promise<Doubt | undefined> {
    const readback = this.freeReadbacks.pop() ?? createReadback(this.device, SUMMARY_BYTES);
    const { hasFinalRules } = this.comparison;
    this.encode(encoder, this.launches, readback);
    return async () => {
      const summary = await this.readSummary(readback);
      this.freeReadbacks.push(readback);
      if (summary.mismatches === 0) return undefined;
      return async () => (hasFinalRules || (await this.failsFinalRules(summary)) ? this.describe(summary) : undefined);
    };
  }

  async mismatch({ nansMatch = false } = {}): Promise<TrialError | undefined> {
    if ((await this.readSummary()).mismatches === 0) return undefined;
    await this.calibrate(nansMatch);
    return describeComputedNaNs(this.comparison) ?? this.lookCloser();
  }

  async survey(): Promise<Survey> {
    const { name, scalarCount: all, isExpected } = this.comparison;
    const { mismatches: differing, tiny, nonZero, infinite, marked } = await this.summarise();
    return { name, differing, counts: { all, nonZero, tiny, overflowed: isExpected ? 0 : infinite, marked } };
  }

  destroy(): void {
    for (const buffer of [this.output, this.nodes, this.summary, this.readback, ...this.freeReadbacks])
      buffer?.destroy();
  }

  /** Gives the verdict on an output that differs, and is still there. */
  protected async lookCloser(): Promise<TrialError | undefined> {
    const summary = await this.summarise();
    if (summary.mismatches === 0) return undefined;
    const { type } = this.firstDifference(summary).rule;
    const floats = new Float32Array(Uint32Array.of(summary.floatError, summary.relativeError).buffer);
    return this.describe(summary, {
      absolute: Math.max(summary.integerError, at(floats, 0) / (SCALARS[type].norm?.scale ?? 1)),
      relative: at(floats, 1),
      areAllNear: !summary.isFar,
    });
  }

  private describe(summary: Summary, errors?: Errors): TrialError {
    const { comparison } = this;
    const { mismatches } = summary;
    const { byte, got, want } = this.firstDifference(summary);
    const tally = `${mismatches} of ${comparison.scalarCount} elements differ.`;
    return describeMismatch(comparison, { byte, got, want, mismatches, errors }, tally);
  }

  /** Of an output that is gone, only the first scalar that differed can be judged again. */
  private async failsFinalRules(summary: Summary): Promise<boolean> {
    await this.calibrate();
    const { rule, got, want } = this.firstDifference(summary);
    return !passes(rule, Number(got), Number(want));
  }

  private firstDifference(summary: Summary): { byte: number; rule: Rule; got: Scalar; want: Scalar } {
    const { comparison } = this;
    const byte = (~summary.invertedFirst >>> 0) * stepBytes(comparison);
    const rule = comparison.rules.get(placeAt(comparison.layout, byte).scalar) as Rule;
    return { byte, rule, got: scalarFromBits(rule.type, summary.got), want: scalarFromBits(rule.type, summary.want) };
  }

  private async calibrate(nansMatch = false): Promise<void> {
    if (await this.comparison.calibrate(nansMatch)) this.sendRules();
  }

  private sendRules(): void {
    this.device.queue.writeBuffer(this.output, 0, packOutput(this.comparison));
    if (this.nodes) this.device.queue.writeBuffer(this.nodes, 0, packNodes(this.comparison));
  }

  private async summarise(): Promise<Summary> {
    await submit(this.device, (encoder) => this.encode(encoder, [...this.launches, this.surveyLaunch()]));
    return this.readSummary();
  }

  private async readSummary(readback = this.readback): Promise<Summary> {
    const words = new Uint32Array(await read(readback, SUMMARY_BYTES));
    return Object.fromEntries(SUMMARY_FIELDS.map((field, index) => [field, words[index]])) as Summary;
  }
}
