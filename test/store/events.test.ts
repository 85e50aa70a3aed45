import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EventStreams } from '../../src/http/event-streams.js';
import { isOver, JobWatch } from '../../src/http/job-watch.js';
import { Signals } from '../../src/queue/signals.js';
import { up } from '../../src/store/migrations/002-events-and-webhooks.js';
import { ClaimLost } from '../../src/store/scheduling/claim.js';
import type { Store } from '../../src/store/store.js';
import { outline, parseEvents } from '../support/events.js';
import { DEVICE, queueJob, RESULT, temporaryStore, trialRow } from '../support/temporary-store.js';

const LONG_MS = 60_000;

function streamsOf({ events }: Store, heartbeatMs = LONG_MS) {
  const signals = new Signals();
  const watch = new JobWatch(events, signals);
  const streams = new EventStreams(events, watch, heartbeatMs);
  const stop = (): AbortSignal => {
    const stopper = new AbortController();
    onTestFinished(() => stopper.abort());
    return stopper.signal;
  };
  return { signals, watch, stop, open: (id: string) => streams.open(id, 0, stop()) };
}

async function drain(stream: AsyncIterable<Buffer>) {
  let text = '';
  for await (const bytes of stream) text += bytes;
  return parseEvents(text);
}

test('reports each trial, rewrite and change of status once, and nothing of a refused write', async () => {
  const { store } = await temporaryStore();
  const id = await queueJob(store);
  const first = await store.claims.next(DEVICE);
  await first.record([trialRow(1), trialRow(2)], RESULT);
  await first.handBack();
  await store.claims.next(DEVICE);
  const takenOver = await store.claims.next(DEVICE);
  await takenOver.record([trialRow(1, 7)], RESULT);
  await store.jobs.cancel(id);
  await store.jobs.cancel(id);
  await expect(takenOver.record([trialRow(3)], RESULT)).rejects.toThrow(ClaimLost);
  const events = await drain(streamsOf(store).open(id));
  expect(outline(events).join(' ')).toBe('queued running trial trial queued running trial-update cancelled');
  expect(events[6]).toEqual({ id: 7, type: 'trial-update', data: trialRow(1, 7).trial });
});

test('stores neither a trial nor a status whose event cannot be stored', async () => {
  const { store, db } = await temporaryStore();
  const id = await queueJob(store);
  const claim = await store.claims.next(DEVICE);
  await db.schema.alterTable('job_events').renameTo('elsewhere').execute();
  await expect(claim.record([trialRow(1)], RESULT)).rejects.toThrow('job_events');
  await expect(store.jobs.cancel(id)).rejects.toThrow('job_events');
  expect(await claim.storedTrials()).toEqual([]);
  expect((await store.jobs.get(id)).status).toBe('running');
});

test('streams and waits of one job share its poll and its reads', async () => {
  const { store } = await temporaryStore();
  const id = await queueJob(store);
  const [head, after] = [vi.spyOn(store.events, 'head'), vi.spyOn(store.events, 'after')];
  const { signals, watch, stop, open } = streamsOf(store);
  const streams = Array.from({ length: 200 }, () => drain(open(id)));
  const waits = Array.from({ length: 200 }, () => watch.until(id, isOver, LONG_MS, stop()));
  await vi.waitFor(() => expect(after).toHaveBeenCalled());
  await store.jobs.cancel(id);
  signals.publish(id);
  for (const events of await Promise.all(streams)) expect(outline(events)).toEqual(['queued', 'cancelled']);
  for (const seen of await Promise.all(waits)) expect(seen).toMatchObject({ status: 'cancelled' });
  expect(head.mock.calls.length + after.mock.calls.length).toBeLessThan(20);
});

test('a poll that fails tells its listeners, and the next one works', async () => {
  const { store } = await temporaryStore();
  const { watch, stop } = streamsOf(store);
  vi.spyOn(store.events, 'head').mockRejectedValueOnce(new Error('away'));
  await expect(watch.until('none', isOver, LONG_MS, stop())).rejects.toThrow('away');
  expect(await watch.until('none', isOver, LONG_MS, stop())).toBe('removed');
});

test('reads no further than its reader, and loses nothing', async () => {
  const { store } = await temporaryStore();
  const id = await queueJob(store);
  const claim = await store.claims.next(DEVICE);
  const rows = Array.from({ length: 500 }, (_, K) => trialRow(K));
  await claim.record(rows, RESULT);
  await claim.finish(RESULT);
  const after = vi.spyOn(store.events, 'after');
  const stream = streamsOf(store).open(id);
  await stream.next();
  const first = parseEvents(String((await stream.next()).value));
  await sleep(50);
  expect(after).toHaveBeenCalledOnce();
  expect(first.length).toBeLessThan(100);
  const ids = [...first, ...(await drain(stream))].map((event) => event.id);
  expect(ids).toEqual(Array.from({ length: 503 }, (_, index) => index + 1));
});

test('sends heartbeats while nothing happens', async () => {
  const { store } = await temporaryStore();
  let beats = 0;
  for await (const bytes of streamsOf(store, 5).open(await queueJob(store))) {
    if (String(bytes) === ': heartbeat\n\n' && ++beats === 2) break;
  }
  expect(beats).toBe(2);
});

test('the migration gives events to the jobs that are stored already', async () => {
  const { store, db } = await temporaryStore();
  const ended = await queueJob(store);
  const claim = await store.claims.next(DEVICE);
  await claim.record([trialRow(1), trialRow(2)], RESULT);
  await claim.finish(RESULT);
  const waiting = await queueJob(store);
  for (const table of ['job_events', 'webhook_outbox']) await db.schema.dropTable(table).execute();
  await db.schema.alterTable('jobs').dropColumn('callback_url').execute();
  await up(db);
  await db.schema.alterTable('webhook_outbox').addColumn('request_id', 'text').execute();
  await store.jobs.cancel(waiting);
  const { open } = streamsOf(store);
  expect(outline(await drain(open(ended)))).toEqual(['queued', 'running', 'trial', 'trial', 'succeeded']);
  expect(outline(await drain(open(waiting)))).toEqual(['queued', 'cancelled']);
});

test('a stream reads large trials a few at a time', async () => {
  const { store } = await temporaryStore();
  const id = await queueJob(store);
  const claim = await store.claims.next(DEVICE);
  const large = (K: number) => ({
    key: String(K),
    trial: { ...trialRow(K).trial, config: { K, TEXT: 'x'.repeat(20_000) } },
  });
  await claim.record(
    Array.from({ length: 50 }, (_, K) => large(K)),
    RESULT,
  );
  await store.jobs.cancel(id);
  const sizes: number[] = [];
  for await (const bytes of streamsOf(store).open(id)) sizes.push(bytes.length);
  expect(Math.max(...sizes)).toBeLessThan(2 ** 16);
  expect(sizes.reduce((total, size) => total + size)).toBeGreaterThan(50 * 20_000);
});
