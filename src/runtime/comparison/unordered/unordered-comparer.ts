import { dataBytes } from '../../../data/contents.js';
import { type ArrayLayout, type DataLayout, forEachRun } from '../../../data/layout.js';
import { SCALARS, toScalar } from '../../../data/scalars.js';
import type { TrialError } from '../../../spec/results/trial.js';
import { at, minBy, range } from '../../../util/collections.js';
import type { Resident } from '../../buffers/resident.js';
import { Comparer } from '../comparer.js';
import { type ValuesOf, valuesIn } from '../comparison.js';
import { type Difference, describeMismatch } from '../describe.js';
import { addError, type Errors, passes, type Rule } from '../rules.js';
import { pairElements } from './matching.js';
import { SortedTable } from './table.js';

const SAMPLED_ELEMENTS = 1024;

/** One scalar of an element, at so many bytes from its start. */
interface Field {
  rule: Rule;
  offset: number;
}

/** The array whose elements may come in any order. */
interface Elements {
  start: number;
  stride: number;
  count: number;
  columns: Field[];
}

/** Checks an output whose elements may come in any order. Where they are not in the right contents' order, the host does. */
export class UnorderedComparer extends Comparer {
  /** A difference says nothing here. */
  override readonly encodeFirstLook = undefined;
  private right: { values: ValuesOf; elements: Elements; table: SortedTable } | undefined;

  protected override async lookCloser(): Promise<TrialError | undefined> {
    const { comparison } = this;
    const { layout, rules, contents } = comparison;
    this.right ??= await this.readRight();
    const { values: wanted, elements, table: want } = this.right;
    const { start, stride, count, columns } = elements;
    const values = await this.readAll(comparison.got);
    const errors: Errors = { absolute: 0, relative: 0, areAllNear: true };
    let first: Pick<Difference, 'byte' | 'got' | 'want'> | undefined;
    const compare = (rule: Rule, byte: number, got: number, right: number): void => {
      if (passes(rule, got, right)) return;
      first ??= { byte, got: toScalar(got), want: toScalar(right) };
      addError(errors, rule, got, right);
    };

    // What lies around the array, such as a count before it, keeps its place.
    const compareInPlace = (from: number, to: number): void =>
      forEachRun(layout, from, to, (scalar, offset, scalars) => {
        const { type, size } = scalar;
        for (let index = offset / size; index < offset / size + scalars; index++)
          compare(rules.get(scalar) as Rule, index * size, at(values(type), index), at(wanted(type), index));
      });
    compareInPlace(0, start);
    compareInPlace(start + count * stride, dataBytes(contents));
    const differsInPlace = first !== undefined;

    const got = tableOf(elements, values);
    const columnRules = columns.map(({ rule }) => rule);
    const left = pairElements(got, want);
    let mismatches = 0;
    for (const [place, row] of left.got.entries()) {
      const other = at(left.want, place);
      const differs = (rule: Rule, column: number): boolean =>
        !passes(rule, got.value(row, column), want.value(other, column));
      if (columnRules.some(differs)) mismatches++;
      for (const [column, { rule, offset }] of columns.entries())
        compare(
          rule,
          start + at(got.indexes, row) * stride + offset,
          got.value(row, column),
          want.value(other, column),
        );
    }
    if (!first) return undefined;
    const tally = [
      ...(differsInPlace ? ['It is outside the unordered array.'] : []),
      `In any order, ${mismatches} of ${count} elements have no right one to match.`,
      ...(left.gaveUp ? ['Too many lie within tolerance of each other to try every order: lower the tolerances.'] : []),
    ];
    return describeMismatch(comparison, { ...first, mismatches: mismatches || 1, errors }, tally.join(' '));
  }

  private async readRight(): Promise<NonNullable<UnorderedComparer['right']>> {
    const { want, layout, rules, contents } = this.comparison;
    const values = await this.readAll(want);
    const { offset: start = 0, size = 0, stride = 1, element = layout } = largestArray(layout) ?? {};
    const count = Math.max(0, Math.floor(Math.min(size, dataBytes(contents) - start) / stride));
    const columns: Field[] = [];
    forEachRun(element, 0, count > 0 ? stride : 0, (scalar, offset, scalars) => {
      for (const index of range(scalars))
        columns.push({ rule: rules.get(scalar) as Rule, offset: offset + index * scalar.size });
    });
    // Integers come first, and then the float that best tells elements apart.
    const sampled = Math.min(count, SAMPLED_ELEMENTS);
    const varietyOf = ({ rule: { type }, offset }: Field): number => {
      const { bytes, bounds } = SCALARS[type];
      const byteOf = (sample: number): number => start + Math.floor((sample * count) / sampled) * stride + offset;
      return bounds ? sampled + 1 : new Set(range(sampled).map((each) => values(type)[byteOf(each) / bytes])).size;
    };
    const ranked = columns.map((column) => ({ column, variety: varietyOf(column) }));
    ranked.sort((left, right) => right.variety - left.variety);
    const elements = { start, stride, count, columns: ranked.map(({ column }) => column) };
    return { values, elements, table: tableOf(elements, values) };
  }

  private async readAll(resident: Resident): Promise<ValuesOf> {
    const bytes = new Uint8Array(dataBytes(this.comparison.contents));
    let offset = 0;
    for await (const chunk of this.comparison.read(resident)) {
      bytes.set(chunk, offset);
      offset += chunk.length;
    }
    return valuesIn(bytes);
  }
}

/** The variable itself where it is an array, and otherwise the largest among its members. */
function largestArray(layout: DataLayout): ArrayLayout | undefined {
  if (!('members' in layout)) return 'element' in layout ? layout : undefined;
  // Where no member has a name, the first is the variable. Others without one are what no variable covers.
  const named = layout.members.filter(({ name }) => name !== undefined);
  const members = named.length > 0 ? named : layout.members.slice(0, 1);
  const largest = minBy(
    members.flatMap((member) => largestArray(member) ?? []),
    ({ size }) => -size,
  );
  return largest && { ...largest, offset: layout.offset + largest.offset };
}

function tableOf({ start, stride, count, columns }: Elements, values: ValuesOf): SortedTable {
  const views = columns.map(({ rule, offset }) => {
    const { bytes } = SCALARS[rule.type];
    return { rule, values: values(rule.type), first: (start + offset) / bytes, step: stride / bytes };
  });
  return new SortedTable(count, views);
}
