import { below, invalid } from '../spec/invalid.js';
import type { Config, Value } from '../spec/schema.js';
import { at, cached, own } from '../util/collections.js';

/** The configs of an engine's variants, as parameters of which only some combinations exist. */
export class VariantTable {
  readonly parameters: { name: string; values: Value[] }[];
  /** For each count of leading parameters, their values in some variant, and that variant. */
  private readonly prefixes: Map<string, number>[];
  /** For the values of some leading parameters, the indexes of the next one's values that follow them. */
  private readonly continuations = new Map<string, number[]>();

  /** Throws with pointers below `pointer`, the list of variants. */
  constructor(variants: readonly { config: Config }[], pointer: string) {
    const configs = variants.map(({ config }) => config);
    const names = [...new Set(configs.flatMap((config) => Object.keys(config)))];
    this.prefixes = [new Map(), ...names.map(() => new Map())];
    for (const [index, config] of configs.entries()) {
      const place = below(pointer, index, 'config');
      const missing = names.find((name) => own(config, name) === undefined);
      if (missing !== undefined) {
        throw invalid(place, `This config lacks ${missing}, which another variant has. Give all the same names.`);
      }
      const values = names.map((name) => config[name] as Value);
      const twin = this.find(values);
      if (twin !== undefined)
        throw invalid(place, `Variant ${twin} has the same config. Add a name that tells them apart.`);
      for (const [count, prefixes] of this.prefixes.entries())
        prefixes.set(JSON.stringify(values.slice(0, count)), index);
    }
    this.parameters = names.map((name) => ({
      name,
      values: [...new Set(configs.map((config) => config[name] as Value))],
    }));
    for (const [axis, { name, values }] of this.parameters.entries()) {
      const indexes = new Map(values.map((value, index) => [value, index]));
      for (const variant of at(this.prefixes, axis + 1).values()) {
        const config = at(configs, variant);
        const key = JSON.stringify(names.slice(0, axis).map((leading) => config[leading]));
        cached(this.continuations, key, () => []).push(indexes.get(config[name] as Value) as number);
      }
    }
    for (const following of this.continuations.values()) following.sort((left, right) => left - right);
  }

  after(values: readonly Value[]): readonly number[] {
    return this.continuations.get(JSON.stringify(values)) ?? [];
  }

  /** A variant whose leading parameters have these values. */
  find(values: readonly Value[]): number | undefined {
    return at(this.prefixes, values.length).get(JSON.stringify(values));
  }
}

const tables = new WeakMap<object, VariantTable>();

/** A job's cases share one table. */
export function variantTable(variants: readonly { config: Config }[], pointer: string): VariantTable {
  return cached(tables, variants, () => new VariantTable(variants, pointer));
}
