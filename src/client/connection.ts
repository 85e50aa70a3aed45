import createApi, { type Client } from 'openapi-fetch';
import type { Paths } from './api-types.js';
import { Backoff, type RetryOptions } from './backoff.js';
import { NO_REPLY, refusalOf, WgtuneError } from './error.js';

export interface ClientOptions {
  /** Default: the page's origin in a browser, and else http://127.0.0.1:8080. */
  baseUrl?: string;
  /** One of the service's WGTUNE_API_KEYS. */
  apiKey?: string;
  fetch?: (request: Request) => Promise<Response>;
  retry?: RetryOptions;
}

export interface Abortable {
  signal?: AbortSignal;
}

export interface Reply<T> {
  data?: T;
  error?: unknown;
  response: Response;
}

function resolveBaseUrl(given: string | undefined): string {
  const origin = (globalThis as { location?: { origin: string } }).location?.origin;
  const text = given ?? origin ?? 'http://127.0.0.1:8080';
  const url = URL.canParse(text, origin) ? new URL(text, origin) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password)
    return (url.origin + url.pathname).replace(/\/+$/, '');
  throw new TypeError("The service's URL must be like http://127.0.0.1:8080: http or https, and no user or password.");
}

/** Sends requests to one service, and turns what goes wrong into a `WgtuneError`. */
export class Connection {
  readonly api: Client<Paths>;
  readonly baseUrl: string;
  private readonly retry: RetryOptions;
  private hasHadContact = false;

  constructor({ baseUrl, apiKey, fetch: send = (request) => fetch(request), retry = {} }: ClientOptions) {
    if (apiKey && !/^[!-~]+$/.test(apiKey)) throw new TypeError('The API key must be ASCII, without spaces.');
    this.baseUrl = resolveBaseUrl(baseUrl);
    this.retry = retry;
    this.api = createApi<Paths>({
      baseUrl: this.baseUrl,
      headers: apiKey ? { authorization: `Bearer ${apiKey}` } : {},
      fetch: async (request) => {
        const response = await send(request).catch((cause: unknown) => {
          request.signal.throwIfAborted();
          throw this.noReply(cause);
        });
        this.hasHadContact = true;
        return response;
      },
    });
  }

  backoff(): Backoff {
    return new Backoff(this.retry, () => this.hasHadContact);
  }

  /** The reply's data. The request is sent again while the service is busy or away, so it must be safe to repeat. */
  async call<T>(request: () => Promise<Reply<T>>, signal?: AbortSignal): Promise<NonNullable<T>> {
    const backoff = this.backoff();
    for (;;) {
      signal?.throwIfAborted();
      try {
        return (await this.once(request())) as NonNullable<T>;
      } catch (error) {
        await backoff.after(error, signal);
      }
    }
  }

  async once<T>(pending: Promise<Reply<T>>): Promise<T | undefined> {
    const { data, error, response } = await pending.catch((cause: unknown) => {
      // The first is how fetch reports a body that breaks off, and the second how one that is no JSON shows.
      if (cause instanceof TypeError) throw this.noReply(cause);
      if (!(cause instanceof SyntaxError)) throw cause;
      const detail = `${this.baseUrl} answers, but not as wgtune does. Check the URL.`;
      throw new WgtuneError({ status: 200, detail }, { cause });
    });
    if (!response.ok) throw refusalOf(response, error);
    return data;
  }

  noReply(cause?: unknown): WgtuneError {
    const detail = `No service answers at ${this.baseUrl}`;
    return new WgtuneError({ status: NO_REPLY, detail }, { cause: (cause as Error | undefined)?.cause ?? cause });
  }
}
