import { own } from '../../util/collections.js';
import type { Best, Config, JobSpec, Trial } from '../api.js';

export type Candidate = Pick<Trial, 'engine' | 'config'>;
export type Engine = NonNullable<JobSpec['engines']>[number];
export type Mark = 'winner' | 'best so far' | 'tie' | 'common' | 'default' | 'best single';

export interface Standing {
  /** Of the case that the trials are from. */
  best?: Best;
  /** The one config for the job's cases. */
  common?: Best;
  engines?: Engine[];
  isFinal: boolean;
}

export function holds(config: Config, values: Config): boolean {
  return Object.entries(values).every(([name, value]) => own(config, name) === value);
}

/** A default may leave out the parameters that have one value. */
export function isDefault({ engine, config }: Candidate, engines: Engine[] = []): boolean {
  const values = engines.find(({ name }) => name === engine)?.default;
  return values !== undefined && holds(config, values);
}

export function marksOf(candidate: Candidate, { best, common, engines, isFinal }: Standing): Mark[] {
  const is = (other?: Candidate): boolean =>
    other?.engine === candidate.engine && holds(candidate.config, other.config);
  const marks: (Mark | false | undefined)[] = [
    is(best) && (isFinal ? 'winner' : 'best so far'),
    best?.ties?.some(is) && 'tie',
    is(common) && 'common',
    isDefault(candidate, engines) && 'default',
  ];
  return marks.filter((mark): mark is Mark => Boolean(mark));
}
