import { pino } from 'pino';
import { expect, onTestFinished, test } from 'vitest';
import type { Store } from '../../src/store/store.js';
import { WebhookHosts } from '../../src/webhooks/hosts.js';
import { WebhookSender } from '../../src/webhooks/sender.js';
import { signedHeaders, signingKey } from '../../src/webhooks/signature.js';
import { eventually } from '../support/command.js';
import { startReceiver } from '../support/receiver.js';
import { queueJob, temporaryStore } from '../support/temporary-store.js';

const LONG_MS = 60_000;

async function endJob(store: Store, callbackUrl: string): Promise<void> {
  await store.jobs.cancel(await queueJob(store, { callbackUrl }));
}

/** Sends one webhook until its row is gone, and gives the log. */
async function deliver(url: string, hosts: string, timeoutMs = LONG_MS) {
  const { store, db } = await temporaryStore();
  await endJob(store, url);
  const lines = [];
  const sender = new WebhookSender({
    outbox: store.outbox,
    hosts: new WebhookHosts(hosts),
    key: Buffer.alloc(32),
    log: pino({}, { write: (line) => lines.push(JSON.parse(line)) }),
    pace: { pollMs: 5, timeoutMs, leaseMs: LONG_MS, backOffMs: [10, 40] },
  });
  onTestFinished(() => sender.stop());
  await eventually(async () => expect(await db.selectFrom('webhook_outbox').selectAll().execute()).toEqual([]));
  return lines;
}

test('signs the published example of Standard Webhooks', () => {
  const key = signingKey('whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw');
  const headers = signedHeaders(key, 'msg_p5jXN8AQM9LWM0D4loKWxJek', '{"test": 2432232314}', 1_614_265_330_000);
  expect(headers['webhook-signature']).toBe('v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=');
});

test.each([undefined, 'password', 'whsec_c2hvcnQ='])('refuses the secret %s', (secret) => {
  expect(() => signingKey(secret)).toThrow('WGTUNE_WEBHOOK_SECRET');
});

// These are only parsed: nothing is sent.
test.each([
  ['https://ci.test/hook', true],
  ['http://user:word@CI.test:9000/hook?a=1', true],
  ['https://port.test/', true],
  ['http://[::1]:81/', true],
  ['http://port.test/', false],
  ['https://sub.ci.test/', false],
  ['https://ci.test.other.test/', false],
  ['https://ci.test@other.test/', false],
  ['ftp://ci.test/', false],
  ['https://ci.test/\0', false],
  ['ci.test', false],
])('%j is allowed: %s', (url, isAllowed) => {
  expect(new WebhookHosts('Ci.Test, port.test:443,[::1]:81').refusal(url) === undefined).toBe(isAllowed);
  expect(new WebhookHosts().refusal(url)).toBeDefined();
});

test.each(['https://ci.test', '*.test', 'ci.test/path', 'ci.test:99999'])('refuses the entry %s', (entry) => {
  expect(() => new WebhookHosts(entry)).toThrow('WGTUNE_WEBHOOK_HOSTS');
});

test('one claim wins, and a claim that ran out cannot move the next one', async () => {
  const { store, open } = await temporaryStore();
  const other = await open();
  await endJob(store, (await startReceiver()).url);
  const lapsed = await store.outbox.claim(0);
  const claims = await Promise.all([store, other, store, other].map(({ outbox }) => outbox.claim(LONG_MS)));
  expect(claims.filter(Boolean)).toMatchObject([{ attempt: 2 }]);
  await store.outbox.postpone(lapsed, 0);
  expect(await other.outbox.claim(LONG_MS)).toBeUndefined();
});

test('follows no redirect, backs off, and gives up in the end', async () => {
  const elsewhere = await startReceiver();
  const receiver = await startReceiver((response) => response.writeHead(307, { location: elsewhere.url }).end());
  const log = await deliver(receiver.url, `${receiver.host},${elsewhere.host}`);
  expect(log.map(({ msg }) => msg)).toEqual(['Webhook failed', 'Webhook failed', 'Webhook given up']);
  expect(log[1].retryInMs).toBeGreaterThan(log[0].retryInMs);
  expect(receiver.received).toHaveLength(3);
  expect(elsewhere.received).toEqual([]);
});

test('does not wait for ever on a silent receiver', async () => {
  const receiver = await startReceiver(() => {});
  expect((await deliver(receiver.url, receiver.host, 50)).map(({ failure }) => failure)).toEqual(
    Array(3).fill('timeout'),
  );
});

test('stops at a 410', async () => {
  const receiver = await startReceiver((response) => response.writeHead(410).end());
  expect(await deliver(receiver.url, receiver.host)).toMatchObject([{ msg: 'Webhook given up', status: 410 }]);
});

test('checks the host again at delivery', async () => {
  const [struckOff, allowed] = [await startReceiver(), await startReceiver()];
  expect(await deliver(struckOff.url, allowed.host)).toMatchObject([{ msg: 'Webhook dropped' }]);
  expect(struckOff.received).toEqual([]);
});

test("a receiver that never answers holds up no other's webhooks", async () => {
  const { store } = await temporaryStore();
  const [silent, other] = [await startReceiver(() => {}), await startReceiver()];
  for (let count = 0; count < 70; count++) await endJob(store, `${silent.url}?job=${count}`);
  await endJob(store, other.url);
  const sender = new WebhookSender({
    outbox: store.outbox,
    hosts: new WebhookHosts(`${silent.host},${other.host}`),
    key: Buffer.alloc(32),
    log: pino({ enabled: false }),
    pace: { pollMs: 5, timeoutMs: 10 * LONG_MS, leaseMs: 10 * LONG_MS, backOffMs: [] },
  });
  onTestFinished(() => sender.stop());
  await eventually(() => expect([other.received.length, silent.received.length]).toEqual([1, 64]));
});
