import { expect } from 'vitest';

export interface SentEvent {
  id: number;
  type: string;
  data: Record<string, unknown>;
}

export function parseEvents(text: string): SentEvent[] {
  return [...text.matchAll(/^id: (\d+)\nevent: (.+)\ndata: (.+)\n\n/gm)].map(([, id, type, data]) => {
    return { id: Number(id), type, data: JSON.parse(data) };
  });
}

/** A status event by its status, and any other by its type. */
export function outline(events: SentEvent[]): unknown[] {
  return events.map(({ type, data }) => (type === 'status' ? data.status : type));
}

/** An open stream. `ended` gives all its events once the server has closed it. */
export async function follow(url: string, jobId: string, lastId?: number) {
  const headers = lastId === undefined ? {} : { 'last-event-id': String(lastId) };
  const response = await fetch(`${url}/v1/jobs/${jobId}/events`, { headers });
  expect(response.status).toBe(200);
  expect(response.headers.get('content-type')).toBe('text/event-stream');
  let text = '';
  const read = async (): Promise<SentEvent[]> => {
    for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) text += chunk;
    return parseEvents(text);
  };
  return { soFar: () => parseEvents(text), ended: read() };
}
