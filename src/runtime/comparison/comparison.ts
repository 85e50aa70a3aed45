import { bufferBytes, type Contents, dataBytes } from '../../data/contents.js';
import { halfValues } from '../../data/half.js';
import { type DataLayout, forEachRun, scalarArray, scalarsOf } from '../../data/layout.js';
import { type ElementType, SCALARS, type ScalarArray, type Tolerance } from '../../data/scalars.js';
import { cached } from '../../util/collections.js';
import { download } from '../buffers/download.js';
import type { Resident } from '../buffers/resident.js';
import type { Sources } from '../buffers/sources.js';
import { Magnitudes } from './magnitudes.js';
import { type Rule, type Rules, ruleFor } from './rules.js';

export interface ComparisonOptions {
  name: string;
  got: Resident;
  want: Resident;
  stated: Tolerance;
  /** The right contents come from `expect`, which may ask for a NaN or an infinity. */
  isExpected: boolean;
}

/** An output, its right contents, and the rule for each of its scalars. */
export class Comparison {
  readonly name: string;
  readonly got: Resident;
  readonly want: Resident;
  readonly contents: Contents;
  readonly layout: DataLayout;
  readonly rules: Rules;
  readonly isExpected: boolean;
  nanMayMatch: boolean;
  /** NaNs that a reference or a baseline computed, which are a fault there. Known after `calibrate`. */
  readonly computedNaNs = { count: 0, firstByte: 0 };
  private readonly isDefault: boolean;
  private isCalibrated = false;

  constructor(
    private readonly device: GPUDevice,
    private readonly sources: Sources,
    { name, got, want, stated, isExpected }: ComparisonOptions,
  ) {
    this.name = name;
    this.got = got;
    this.want = want;
    this.isExpected = isExpected;
    this.nanMayMatch = isExpected;
    this.isDefault = stated.atol === undefined && stated.rtol === undefined;
    this.contents = got.contents;
    this.layout = this.contents.layout ?? scalarArray(this.contents.type, dataBytes(this.contents));
    this.rules = new Map(scalarsOf(this.layout).map((scalar) => [scalar, ruleFor(scalar.type, stated)]));
  }

  get scalarCount(): number {
    let all = 0;
    forEachRun(this.layout, 0, dataBytes(this.contents), (_scalar, _offset, count) => {
      all += count;
    });
    return all;
  }

  /** Whether `calibrate` would change nothing. */
  get hasFinalRules(): boolean {
    return this.isCalibrated || this.floatRules.length === 0;
  }

  /**
   * Reads the right contents, to learn how large they are and which NaNs the fill left. That can only let more pass,
   * so it waits for the first mismatch. Gives whether the rules may have changed.
   */
  async calibrate(nansMatch = false): Promise<boolean> {
    if (this.hasFinalRules) return false;
    const magnitudes = new Map(this.floatRules.map((rule) => [rule, new Magnitudes()]));
    const nans = { count: 0, firstByte: 0 };
    let filled: ValuesOf | undefined;
    let start = 0;
    for await (const chunk of this.read(this.want)) {
      const valuesOf = valuesIn(chunk);
      forEachRun(this.layout, start, start + chunk.length, (scalar, offset, count) => {
        const sizes = magnitudes.get(this.rules.get(scalar) as Rule);
        if (!sizes) return;
        const [values, first] = [valuesOf(scalar.type), (offset - start) / scalar.size];
        for (let index = 0; index < count; index++) {
          const value = values[first + index] as number;
          sizes.add(value);
          if (!Number.isNaN(value) || this.isExpected || nansMatch) continue;
          filled ??= this.filledValues();
          if (Number.isNaN(filled(scalar.type)[offset / scalar.size + index])) continue;
          if (nans.count++ === 0) nans.firstByte = offset + index * scalar.size;
        }
      });
      start += chunk.length;
    }
    for (const [rule, sizes] of magnitudes)
      Object.assign(rule, sizes.limits(rule.type as 'f32' | 'f16', this.isDefault));
    Object.assign(this.computedNaNs, nans);
    this.nanMayMatch = nans.count === 0;
    this.isCalibrated = true;
    return true;
  }

  /** The bytes of the right contents, or of an output that is no texture. */
  read({ buffer }: Resident): AsyncGenerator<Uint8Array> {
    return download(this.device, { buffer, contents: { ...this.contents, texture: undefined }, snapshot() {} });
  }

  private get floatRules(): Rule[] {
    return [...this.rules.values()].filter(({ type }) => type === 'f32' || type === 'f16');
  }

  private filledValues(): ValuesOf {
    const memory = new ArrayBuffer(bufferBytes(this.contents));
    this.sources.write(this.contents, memory);
    return valuesIn(new Uint8Array(memory));
  }
}

/** The same bytes, as the numbers of any type. */
export type ValuesOf = (type: ElementType) => ScalarArray;

export function valuesIn(bytes: Uint8Array): ValuesOf {
  const views = new Map<ElementType, ScalarArray>();
  const view = (type: ElementType): ScalarArray => {
    const place = [
      bytes.buffer as ArrayBuffer,
      bytes.byteOffset,
      Math.floor(bytes.length / SCALARS[type].bytes),
    ] as const;
    return type === 'f16' ? halfValues(new Uint16Array(...place)) : new SCALARS[type].view(...place);
  };
  return (type) => views.get(type) ?? cached(views, type, () => view(type));
}
