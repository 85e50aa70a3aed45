/** While one call runs in a runner, the next is on its way there. */
export const LEAST_SHARERS = 2;
/** After so many turns out of order, the longest waiting has the device. */
const MAX_OVERTAKES = 8;

/**
 * `kernels` has the device to itself. Uploads may run side by side, and beside the filler: they leave a GPU so idle
 * that it would drop its clock. Otherwise the filler runs only when nobody waits.
 */
export interface Turn {
  kind?: 'kernels' | 'upload' | 'filler';
  /** Turns of the same runner may overlap, since the device runs its kernels one after the other. */
  sharedWith?: object;
  /** How many such turns may be under way, this one included. */
  sharers?(): number;
}

type Ticket = Turn & { admit(): void };

/**
 * Gives the device to one runner's kernels at a time. Passing it on takes longer than many kernels do, and the next
 * process finds cold caches, so a runner that has more to do keeps it for a while.
 */
export class DeviceLock {
  private readonly waiting = new Set<Ticket>();
  private readonly holders = new Set<Ticket>();
  private lastRunner: object | undefined;
  private overtakes = 0;

  /** `beforeTurn` throws where the device may not be used. */
  constructor(private readonly beforeTurn?: () => Promise<void>) {}

  async hold<T>(work: () => Promise<T>, { kind = 'kernels', ...sharing }: Turn = {}): Promise<T> {
    const ticket: Ticket = { kind, ...sharing, admit: () => {} };
    await new Promise<void>((admit) => {
      this.waiting.add(Object.assign(ticket, { admit }));
      this.admitAll();
    });
    try {
      if (this.beforeTurn) await this.beforeTurn();
      return await work();
    } finally {
      this.holders.delete(ticket);
      this.admitAll();
    }
  }

  private admitAll(): void {
    for (let next = this.choose(); next; next = this.choose()) {
      this.lastRunner = next.sharedWith;
      this.waiting.delete(next);
      this.holders.add(next);
      next.admit();
    }
  }

  private choose(): Ticket | undefined {
    const [waiting, held] = [[...this.waiting], [...this.holders].map(({ kind }) => kind)];
    if (held.includes('upload')) return waiting.find(({ kind }) => kind !== 'kernels');
    if (held.includes('filler')) return waiting.find(({ kind }) => kind === 'upload');
    const first = waiting.find(({ kind }) => kind !== 'filler') ?? waiting[0];
    const follower = waiting.find(({ sharedWith }) => sharedWith && sharedWith === this.lastRunner);
    const mayFollow = follower && (follower === first || this.overtakes < MAX_OVERTAKES);
    const next = mayFollow ? follower : held.length === 0 ? first : undefined;
    if (!next || held.length >= (next.sharers?.() ?? LEAST_SHARERS)) return undefined;
    this.overtakes = next === first ? 0 : this.overtakes + 1;
    return next;
  }
}
