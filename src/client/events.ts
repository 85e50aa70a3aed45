import { createParser } from 'eventsource-parser';
import type { JobStatus, Trial } from './api-types.js';
import type { Abortable, Connection } from './connection.js';
import { refusalOf } from './error.js';

export type JobEvent =
  | { id: number; type: 'status'; data: { jobId: string; status: JobStatus; at: string } }
  | { id: number; type: 'trial' | 'trial-update'; data: Trial };

export interface EventOptions extends Abortable {
  /** The id of the last event that the caller has. Default: from the job's start. */
  after?: number;
}

export function hasEnded(status: JobStatus): boolean {
  return status !== 'queued' && status !== 'running';
}

/** Each event of a job once, in order, until its end, over as many connections as that takes. */
export async function* jobEvents(
  connection: Connection,
  id: string,
  { after = 0, signal }: EventOptions,
): AsyncGenerator<JobEvent> {
  let lastId = after;
  let backoff = connection.backoff();
  for (;;) {
    try {
      const params = { path: { id }, header: lastId > 0 ? { 'last-event-id': String(lastId) } : {} };
      const pending = connection.api.GET('/v1/jobs/{id}/events', { params, parseAs: 'stream', signal });
      const body = await connection.once(pending);
      const { response } = await pending;
      if (response.status === 204) return;
      if (!body || !response.headers.get('content-type')?.startsWith('text/event-stream'))
        throw refusalOf(response, undefined);
      let reads = 0;
      for await (const events of eventsByRead(connection, body)) {
        // A stream that only opens and breaks is no sign of health, but an event or a later heartbeat is.
        if (events.length > 0 || reads++ > 0) backoff = connection.backoff();
        for (const event of events) {
          signal?.throwIfAborted();
          lastId = event.id;
          yield event;
          if (event.type === 'status' && hasEnded(event.data.status)) return;
        }
      }
      throw connection.noReply();
    } catch (error) {
      await backoff.after(error, signal);
    }
  }
}

/** Through a reader, because not every browser can iterate a stream. */
async function* eventsByRead(connection: Connection, body: ReadableStream<Uint8Array>): AsyncGenerator<JobEvent[]> {
  const events: JobEvent[] = [];
  const parser = createParser({
    onEvent: ({ id, event, data }) => events.push({ id: Number(id), type: event, data: JSON.parse(data) } as JobEvent),
  });
  const decoder = new TextDecoder();
  const reader = body.getReader();
  try {
    for (;;) {
      const { done, value } = await reader.read().catch((cause: unknown) => {
        throw connection.noReply(cause);
      });
      if (done) return;
      parser.feed(decoder.decode(value, { stream: true }));
      yield events.splice(0);
    }
  } finally {
    await reader.cancel().catch(() => {});
  }
}
