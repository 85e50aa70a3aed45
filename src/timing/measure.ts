import type { Timing } from '../spec/job/timing-spec.js';
import type { Clock } from './clock.js';
import { ruleOf } from './rules.js';
import { type Field, screen } from './screening.js';
import { minimum } from './statistics.js';
import type { Measurement, Subject } from './subject.js';

/** Times a checked config by the job's strategy, rounds joined. */
export async function measure(subject: Subject, timing: Timing, field: Field, clock: Clock): Promise<Measurement> {
  const isLoser = ({ dropped, samplesMs }: Measurement): boolean => !!dropped && minimum(samplesMs) > field.barMs;
  let joined: Measurement = { samplesMs: [], converged: true };
  for (let round = 0; round < timing.rounds && !joined.failure && !isLoser(joined); round++) {
    const result = await measureRound(subject, timing, round === 0 ? field : { barMs: field.barMs }, clock);
    joined = {
      ...result,
      samplesMs: joined.samplesMs.concat(result.samplesMs),
      converged: joined.converged && result.converged,
      failure: result.failure && { ...result.failure, iteration: joined.samplesMs.length + result.failure.iteration },
    };
  }
  return joined;
}

async function measureRound(subject: Subject, timing: Timing, field: Field, clock: Clock): Promise<Measurement> {
  const rule = ruleOf(timing);
  if (!rule) return screen(subject, timing, field);
  await subject.timer('warm-up').take(timing.warmupIterations);
  return rule(subject.timer('sample'), timing, clock);
}
