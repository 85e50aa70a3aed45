import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createClient, type RetryOptions } from '../../src/client/index.js';

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

const refusal = (status: number, headers = {}) => Response.json({ detail: `Refused ${status}` }, { status, headers });

/** Reads a job from a server that gives these replies, and the last of them for ever. */
async function readThrough(replies: (() => Response)[], retry: RetryOptions = {}) {
  const delaysMs: number[] = [];
  const onRetry = (_error: unknown, delayMs: number): void => {
    delaysMs.push(delayMs);
    queueMicrotask(() => vi.runAllTimers());
  };
  const fetch = async (): Promise<Response> => replies[Math.min(delaysMs.length, replies.length - 1)]();
  const client = createClient({ fetch, retry: { ...retry, onRetry } });
  return { outcome: await client.job('j').catch((error) => error), delaysMs };
}

test('waits as long as Retry-After says', async () => {
  const { outcome, delaysMs } = await readThrough([
    () => refusal(429, { 'retry-after': '30' }),
    () => refusal(503, { 'retry-after': '5' }),
    () => Response.json({ id: 'j' }),
  ]);
  expect(outcome).toEqual({ id: 'j' });
  expect(delaysMs).toEqual([30_000, 5000]);
});

test('gives up with the last error once its time is spent', async () => {
  const { outcome, delaysMs } = await readThrough([() => refusal(503)], { maxSeconds: 60 });
  expect(outcome).toMatchObject({ status: 503, detail: 'Refused 503' });
  const totalMs = delaysMs.reduce((sum, ms) => sum + ms);
  expect(totalMs).toBeGreaterThan(50_000);
  expect(totalMs).toBeLessThanOrEqual(60_000);
});

test('gives up soon on an address that has never answered', async () => {
  const { outcome, delaysMs } = await readThrough([
    () => {
      throw new TypeError('fetch failed');
    },
  ]);
  expect(outcome).toMatchObject({ status: 0, detail: expect.stringContaining('No service answers') });
  expect(delaysMs).toHaveLength(2);
});

test.each([200, 404])('names another kind of server that answers %d, and does not ask again', async (status) => {
  const { outcome, delaysMs } = await readThrough([() => new Response('<html>', { status })]);
  expect(outcome.detail).toContain('not as wgtune does');
  expect(delaysMs).toEqual([]);
});

test('refuses a URL or a key that could never work', () => {
  expect(() => createClient({ baseUrl: 'localhost:8080' })).toThrow('http or https');
  expect(() => createClient({ apiKey: 'two words' })).toThrow('API key');
});
