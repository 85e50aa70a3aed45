import { NO_REPLY, WgtuneError } from './error.js';

export interface RetryOptions {
  /** The most that one call waits between its attempts, in all. Default 300; 0 never tries again. */
  maxSeconds?: number;
  /** It doubles each time, up to 10 s. Default 250. */
  firstDelayMs?: number;
  onRetry?: (error: WgtuneError, delayMs: number) => void;
}

const PASSING_STATUSES = [NO_REPLY, 429, 502, 503, 504];
const MAX_DELAY_MS = 10_000;
/** An address that has never answered is more likely wrong than restarting. */
const RETRIES_BEFORE_CONTACT = 2;

export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const abort = (): void => {
      clearTimeout(timer);
      reject(signal?.reason);
    };
    const timer = setTimeout(() => {
      signal?.removeEventListener('abort', abort);
      resolve();
    }, ms);
    signal?.addEventListener('abort', abort, { once: true });
  });
}

/** The waits between the attempts of one call. */
export class Backoff {
  private failures = 0;
  private waitedMs = 0;

  constructor(
    private readonly options: RetryOptions,
    private readonly hasHadContact: () => boolean,
  ) {}

  /** Waits until the next attempt is due, or throws the error where there is to be none. */
  async after(error: unknown, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    if (!(error instanceof WgtuneError) || !PASSING_STATUSES.includes(error.status)) throw error;
    if (!this.hasHadContact() && this.failures >= RETRIES_BEFORE_CONTACT) throw error;
    const { maxSeconds = 300, firstDelayMs = 250, onRetry } = this.options;
    // Chance spreads out the clients that one restart dropped together.
    const ownMs = Math.min(MAX_DELAY_MS, firstDelayMs * 2 ** this.failures++) * (1 - Math.random() / 2);
    const delayMs = Math.max(1, ownMs, error.retryAfterMs ?? 0);
    this.waitedMs += delayMs;
    if (!(this.waitedMs <= maxSeconds * 1000)) throw error;
    onRetry?.(error, delayMs);
    await sleep(delayMs, signal);
  }
}
