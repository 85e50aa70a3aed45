import { setTimeout as sleep } from 'node:timers/promises';

const EVENT = /^id: (\d+)\nevent: (.+)\ndata: (.+)\n\n/gm;
const RETRY_MS = 100;
const GIVE_UP_MS = 120_000;
const ENDINGS = ['succeeded', 'failed', 'cancelled'];

/** A patient client. It takes the API processes in turn, and asks again after no answer or a 503. */
export class Client {
  /** Every answer that is an error, other than a 503. */
  wrongAnswers = [];
  unavailable = 0;
  repeatedPosts = 0;
  #urls;
  #turn = 0;
  #isClosed = false;

  constructor(urls) {
    this.#urls = urls;
  }

  close() {
    this.#isClosed = true;
  }

  async bytes(path, init, firstUrl) {
    for (const deadline = Date.now() + GIVE_UP_MS; Date.now() < deadline; firstUrl = undefined) {
      const response = await this.#ask(path, { ...init, signal: AbortSignal.timeout(GIVE_UP_MS) }, firstUrl);
      const body = await response?.arrayBuffer().catch(() => undefined);
      if (body) return Buffer.from(body);
      if (init?.method === 'POST') this.repeatedPosts++;
      await sleep(RETRY_MS);
    }
    throw new Error(`No API process served ${path} in ${GIVE_UP_MS / 1000} s.`);
  }

  async json(path, init, firstUrl) {
    return JSON.parse(await this.bytes(path, init, firstUrl));
  }

  async list(path) {
    const items = [];
    for (let cursor = ''; ; ) {
      const page = await this.json(`${path}${cursor && `${path.includes('?') ? '&' : '?'}cursor=${cursor}`}`);
      items.push(...page.items);
      if (!page.nextCursor) return items;
      cursor = encodeURIComponent(page.nextCursor);
    }
  }

  /** The job's name is its Idempotency-Key. */
  post(spec, firstUrl) {
    const headers = { 'content-type': 'application/json', 'idempotency-key': spec.name };
    return this.json('/v1/jobs', { method: 'POST', headers, body: JSON.stringify(spec) }, firstUrl);
  }

  async upload(body, firstUrl) {
    const headers = { 'content-type': 'application/octet-stream' };
    return (await this.json('/v1/blobs', { method: 'POST', headers, body }, firstUrl)).id;
  }

  /** Adds a job's events to `events` as they come, and goes on from the last after a break, until the job's end. */
  async follow(jobId, events = []) {
    const hasEnded = () => events.at(-1)?.type === 'status' && ENDINGS.includes(events.at(-1).data.status);
    for (;;) {
      const headers = { 'last-event-id': String(events.at(-1)?.id ?? 0) };
      const response = await this.#ask(`/v1/jobs/${jobId}/events`, { headers });
      if (response?.status === 204) return events;
      // A stream breaks when its API process is killed.
      if (response) await readEvents(response, events).catch(() => {});
      if (hasEnded()) return events;
      await sleep(RETRY_MS);
    }
  }

  /** Undefined where it is worth asking again. */
  async #ask(path, init, url) {
    if (this.#isClosed) throw new Error('The client is closed.');
    const urls = this.#urls();
    const response = await fetch((url ?? urls[this.#turn++ % urls.length]) + path, init).catch(() => undefined);
    if (!response || response.ok) return response;
    const answer = `${init.method ?? 'GET'} ${path} got ${response.status}: ${await response.text().catch(String)}`;
    if (response.status === 503) this.unavailable++;
    else this.wrongAnswers.push(answer);
    if (response.status < 500) throw new Error(answer);
    return undefined;
  }
}

async function readEvents(response, events) {
  let text = '';
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    text += chunk;
    let end = 0;
    for (const { 0: whole, 1: id, 2: type, 3: data, index } of text.matchAll(EVENT)) {
      events.push({ id: Number(id), type, data: JSON.parse(data) });
      end = index + whole.length;
    }
    text = text.slice(end);
  }
}
