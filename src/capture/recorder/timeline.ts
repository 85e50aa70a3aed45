import { median } from '../../timing/statistics.js';
import { clamp, minBy, sum } from '../../util/collections.js';
import { Random } from '../../util/random.js';

/** After the first few calls, the gap between timed ones is about this share of the calls so far. */
const GAP_SHARE = 1 / 4;
const MAX_GAP = 2048;
const KEPT_SAMPLES = 32;
/** Among fewer, one interruption would decide a mean. */
const SAMPLES_FOR_MEAN = 8;
/** A sample stands for many calls, so the longest, which may have been interrupted, count as the next longest. */
const CAPPED = { share: 0.1, most: 6 };
const FIRST_CALLS = 3;

/** Its own, since an application may seed `Math.random` and count on the sequence. */
const random = new Random(1);

/** Chooses which of some like calls are timed, and estimates them all from those, in bounded memory. */
export class Timeline {
  /** Those that were submitted. */
  calls = 0;
  timedCalls = 0;
  private encoded = 0;
  private lastTimed = 0;
  private nextTimed = 1;
  private coldMs: number | undefined;
  private weightedMs = 0;
  private weight = 0;
  /** Longest first. */
  private readonly longest: { ms: number; weight: number }[] = [];
  private readonly kept: { ms: number; priority: number }[] = [];

  /** Counts a call that is being encoded, and says whether it should be timed. */
  isDue(): boolean {
    return ++this.encoded >= this.nextTimed;
  }

  get isNew(): boolean {
    return this.encoded <= FIRST_CALLS || this.lastTimed === 0;
  }

  /** Notes that this call is timed. Returns how many calls it stands for. */
  take(): number {
    const weight = this.encoded - this.lastTimed;
    // A fixed gap could fall in step with the application's own cycle.
    const gap = Math.min(MAX_GAP, this.encoded * GAP_SHARE) * (0.5 + random.next());
    [this.lastTimed, this.nextTimed] = [this.encoded, this.encoded + Math.max(1, Math.floor(gap))];
    return weight;
  }

  /** A cold call counts only while there is no other. */
  add(ms: number, weight: number, isCold: boolean): void {
    this.timedCalls++;
    if (isCold) {
      this.coldMs = Math.min(ms, this.coldMs ?? ms);
      return;
    }
    this.weightedMs += ms * weight;
    this.weight += weight;
    this.longest.splice(this.longest.findLastIndex((other) => other.ms >= ms) + 1, 0, { ms, weight });
    this.longest.splice(CAPPED.most + 1);
    // A weighted reservoir, so that what is kept is spread evenly over the calls.
    this.kept.push({ ms, priority: Math.log(1 - random.next()) / weight });
    const dropped = this.kept.length > KEPT_SAMPLES && minBy(this.kept, ({ priority }) => priority);
    if (dropped) this.kept.splice(this.kept.indexOf(dropped), 1);
  }

  get medianMs(): number | undefined {
    const times = this.kept.map(({ ms }) => ms);
    // Of two it takes the lower, as noise only ever adds time.
    return times.length > 2 ? median(times) : times.length > 0 ? Math.min(...times) : this.coldMs;
  }

  get meanMs(): number | undefined {
    if (this.kept.length < SAMPLES_FOR_MEAN) return this.medianMs;
    const count = clamp(Math.floor(this.timedCalls * CAPPED.share), 1, CAPPED.most);
    const capMs = this.longest[count]?.ms ?? 0;
    const excessMs = sum(this.longest.slice(0, count).map(({ ms, weight }) => (ms - capMs) * weight));
    return (this.weightedMs - excessMs) / this.weight;
  }
}
