import type { EngineSpec } from '../spec/job/engine-spec.js';
import type { Value } from '../spec/schema.js';
import { own } from '../util/collections.js';
import { parameterValues } from './parameter-values.js';

type Pinnable = Pick<EngineSpec, 'parameters' | 'variants' | 'restrictions'>;

export function parameterNames({ parameters, variants }: Pinnable): string[] {
  return Object.keys({ ...variants?.[0]?.config, ...parameters });
}

/** Whether it has variants, or one of its own parameters has several values. No default is made up for those. */
export function needsStatedDefault({ parameters = {}, variants }: Pinnable, isOwn: (name: string) => boolean): boolean {
  const isChoice = ([name, given]: [string, unknown]): boolean =>
    isOwn(name) && !(Array.isArray(given) && given.length === 1);
  return !!variants || Object.entries(parameters).some(isChoice);
}

/** The engine with one parameter held at a value, which need not be among its own. `pointer` is the parameter's. */
export function pin<Engine extends Pinnable>(engine: Engine, name: string, value: Value, pointer: string): Engine {
  const restrictions = [...(engine.restrictions ?? []), `${name} == ${JSON.stringify(value)}`];
  const given = own(engine.parameters ?? {}, name);
  if (!given) return parameterNames(engine).includes(name) ? { ...engine, restrictions } : engine;
  const withValues = (values: Value[]): Engine => ({ ...engine, parameters: { ...engine.parameters, [name]: values } });
  // One fraction has all of a parameter's values written as floats, so it stays, for the shader to be the same.
  const fraction = parameterValues(given, pointer).find((each) => typeof each === 'number' && !Number.isInteger(each));
  return fraction !== undefined && Number.isInteger(value)
    ? { ...withValues([value, fraction]), restrictions }
    : withValues([value]);
}
