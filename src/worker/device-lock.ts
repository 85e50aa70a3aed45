import { minBy } from '../util/collections.js';

/** While one call runs in a runner, the next is on its way there. More would only wait. */
const SHARERS = 2;
/** After so many turns out of order, the longest waiting has the device. */
const MAX_OVERTAKES = 8;

const RANKS = { 'in-turn': 0, 'when-free': 1, filler: 2 };

export interface Turn {
  urgency?: keyof typeof RANKS;
  /** Turns with the same runner may overlap, since it makes its calls on the device one at a time. */
  sharedWith?: object;
}

/**
 * Gives the device to one runner at a time. Passing it on takes longer than many kernels do, and the next process
 * finds cold caches, so a runner that has more to do keeps it for a while.
 */
export class DeviceLock {
  private readonly waiting = new Set<Turn & { admit(): void }>();
  private holders = 0;
  private lastRunner: object | undefined;
  private overtakes = 0;

  async hold<T>(work: () => Promise<T>, turn: Turn = {}): Promise<T> {
    await new Promise<void>((admit) => {
      this.waiting.add({ ...turn, admit });
      this.admitAll();
    });
    try {
      return await work();
    } finally {
      this.holders--;
      this.admitAll();
    }
  }

  private admitAll(): void {
    while (this.holders < SHARERS) {
      const first = minBy(this.waiting, ({ urgency = 'in-turn' }) => RANKS[urgency]);
      const follower = [...this.waiting].find(({ sharedWith }) => sharedWith && sharedWith === this.lastRunner);
      const mayFollow = follower && (follower === first || this.overtakes < MAX_OVERTAKES);
      const next = mayFollow ? follower : this.holders === 0 && first;
      if (!next) return;
      this.overtakes = next === first ? 0 : this.overtakes + 1;
      this.lastRunner = next.sharedWith;
      this.holders++;
      this.waiting.delete(next);
      next.admit();
    }
  }
}
