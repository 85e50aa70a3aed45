import type { Trial } from '../api.js';
import { keyOfValues } from './task.js';

export type OkTrial = Trial & { timeMs: number };

export const isOk = (trial: Trial): trial is OkTrial => trial.status === 'ok' && trial.timeMs !== undefined;

/** A job's trials in the order that they ended. One that is sent again keeps its place. */
export class TrialLog {
  private readonly trials: Trial[] = [];
  private readonly places = new Map<string, number>();

  put(trial: Trial): void {
    const key = JSON.stringify([trial.part, trial.case, trial.engine]) + keyOfValues(trial.config);
    const place = this.places.get(key) ?? this.trials.length;
    this.places.set(key, place);
    this.trials[place] = trial;
  }

  /** For a list that holds each trial once. */
  append(trials: Trial[]): void {
    this.trials.push(...trials);
  }

  snapshot(): Trial[] {
    return this.trials.slice();
  }
}
