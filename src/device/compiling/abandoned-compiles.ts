import { cached } from '../../util/collections.js';
import type { Runner } from '../runners/runner.js';
import { COMPILES_PER_RUNNER } from '../runners/runner-pool.js';

/** Most compiles end within this. */
const GRACE_MS = 500;

function killUnlessSoon(runner: Runner, freed: Promise<unknown>): void {
  runner.killUnless(freed, GRACE_MS, 'it was busy with a compile that was no longer wanted');
}

/**
 * Compiles that nobody wants any more. Only killing its runner stops one, which loses the runner's data and pipelines,
 * and opening the next holds up all timing. So they go on for as long as they are in nobody's way.
 */
export class AbandonedCompiles {
  private readonly byRunner = new Map<Runner, Set<Promise<unknown>>>();

  constructor(private mayGoOn: boolean) {}

  add(runner: Runner, compile: Promise<unknown>): void {
    const compiles = cached(this.byRunner, runner, () => new Set());
    compiles.add(compile);
    const forget = (): boolean => compiles.delete(compile);
    compile.then(forget, forget);
    if (!this.mayGoOn) killUnlessSoon(runner, compile);
  }

  /** Kills a runner in which they keep all threads from `wanted`. */
  makeWayFor(runner: Runner, wanted: Promise<unknown>): void {
    const compiles = [...(this.byRunner.get(runner) ?? [])];
    if (compiles.length >= COMPILES_PER_RUNNER) killUnlessSoon(runner, Promise.race([wanted, ...compiles]));
  }

  /** The next case needs the threads. */
  endAll(): void {
    this.mayGoOn = false;
    for (const [runner, compiles] of this.byRunner) for (const each of compiles) killUnlessSoon(runner, each);
  }
}
