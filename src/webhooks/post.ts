import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { VERSION } from '../util/package.js';

/** The receiver's status, or why there is none. An error's message may quote the URL, so only its code is kept. */
export type Outcome = { status: number } | { failure: string };

export interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  timeoutMs: number;
}

/** Follows no redirect and reads no reply body. Credentials in the URL go as Basic authentication. */
export async function post({ url, headers, body, timeoutMs }: Post, signal: AbortSignal): Promise<Outcome> {
  let timer: NodeJS.Timeout | undefined;
  try {
    return await new Promise<Outcome>((resolve, reject) => {
      const target = new URL(url);
      const request = (target.protocol === 'https:' ? httpsRequest : httpRequest)(target, {
        method: 'POST',
        headers: { ...headers, 'content-type': 'application/json', 'user-agent': `wgtune/${VERSION}` },
        agent: false,
        signal,
      });
      const end = (outcome: Outcome): void => {
        resolve(outcome);
        request.destroy();
      };
      timer = setTimeout(() => end({ failure: 'timeout' }), timeoutMs);
      request.on('response', ({ statusCode = 0 }) => end({ status: statusCode }));
      request.on('error', reject).end(body);
    });
  } catch (error) {
    return { failure: (error as NodeJS.ErrnoException).code ?? (error as Error).name };
  } finally {
    clearTimeout(timer);
  }
}
