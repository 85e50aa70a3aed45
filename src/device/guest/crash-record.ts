import { Semaphore } from 'async-mutex';
import { TrialFault } from '../../spec/faults.js';

const MAX_CRASHES = 2;
/** More than are ever under way at once. */
const ALL = 2 ** 12;
const MOST_REMEMBERED = 256;

/** One text that outlives the tab. Where it cannot be kept, `read` gives nothing. */
export interface Notebook {
  read(): string | null | undefined;
  write(text: string): void;
}

/**
 * Notes which work is under way, so that the next page knows what the tab died of. After one crash, each piece of that
 * work runs alone. One that was alone in a second crash fails. A reload or a lost connection blames nothing.
 */
export class CrashRecord {
  private readonly crashes: Map<string, number>;
  private readonly underWay: string[] = [];
  private readonly turns = new Semaphore(ALL);
  private isExcused = false;

  constructor(
    private readonly notebook: Notebook,
    { isLastTabAlive = false } = {},
  ) {
    const { crashes, underWay } = parse(notebook.read());
    this.crashes = new Map(crashes.slice(-MOST_REMEMBERED));
    for (const key of new Set(isLastTabAlive ? [] : underWay)) this.crashes.set(key, (this.crashes.get(key) ?? 0) + 1);
    this.save();
  }

  /** While this holds, nothing may run outside `watch`. */
  get isInvestigating(): boolean {
    return this.underWay.some((key) => this.crashes.has(key));
  }

  /** Holds while the page is being left, or is hidden: a phone ends hidden tabs as it likes. */
  excuse(holds: boolean): void {
    this.isExcused = holds;
    this.save();
  }

  /** Work starts in the order of these calls. */
  async watch<T>(key: string, work: () => Promise<T>): Promise<T> {
    const crashes = this.crashes.get(key) ?? 0;
    if (crashes >= MAX_CRASHES) {
      this.crashes.delete(key);
      this.save();
      const message = "The browser's tab died twice while it ran this. It may need more memory than the device has.";
      throw new TrialFault('device-lost', { message });
    }
    const run = async (): Promise<T> => {
      this.underWay.push(key);
      this.save();
      try {
        const result = await work();
        this.crashes.delete(key);
        return result;
      } finally {
        this.underWay.splice(this.underWay.indexOf(key), 1);
        this.save();
      }
    };
    return this.turns.runExclusive(run, crashes > 0 ? ALL : 1);
  }

  private save(): void {
    this.notebook.write(JSON.stringify({ crashes: [...this.crashes], underWay: this.isExcused ? [] : this.underWay }));
  }
}

function parse(text: string | null | undefined): { crashes: [string, number][]; underWay: string[] } {
  try {
    const { crashes, underWay } = JSON.parse(text ?? '');
    return { crashes: [...new Map<string, number>(crashes)], underWay: [...underWay] };
  } catch {
    return { crashes: [], underWay: [] };
  }
}
