import type { Readable, Writable } from 'node:stream';
import type { ConnectOverCDPTransport } from 'playwright-core';

/** An event of the DevTools protocol. A session is the connection to one tab, frame or worker. */
export interface DevToolsEvent {
  method?: string;
  // biome-ignore lint/suspicious/noExplicitAny: each event has fields of its own, and Playwright does not export their types.
  params?: any;
  sessionId?: string;
}

/** Playwright counts its commands from 1. */
const FIRST_OWN_ID = 2 ** 30;
const END_OF_MESSAGE = '\0';

/**
 * The DevTools protocol over a browser's pipes, which Playwright shares with us. Left to itself, Playwright lets each
 * worker run as soon as it appears, so we must see the browser's events before it does.
 */
export class DevToolsPipe implements ConnectOverCDPTransport {
  onmessage?: (message: object) => void;
  onclose?: () => void;
  /** True keeps an event from Playwright. */
  intercept: (event: DevToolsEvent) => boolean = () => false;
  private readonly calls = new Map<number, { sessionId?: string; end(): void }>();
  private nextId = FIRST_OWN_ID;
  private isClosed = false;

  constructor(
    private readonly toBrowser: Writable,
    fromBrowser: Readable,
  ) {
    let unfinished = '';
    fromBrowser.setEncoding('utf8').on('data', (text: string) => {
      const [first, ...others] = text.split(END_OF_MESSAGE);
      const messages = [unfinished + first, ...others];
      unfinished = messages.pop() ?? '';
      for (const message of messages) this.receive(JSON.parse(message));
    });
    // A broken pipe also closes, which is all that matters.
    for (const stream of [toBrowser, fromBrowser]) stream.on('error', () => {});
    fromBrowser.on('close', () => {
      this.isClosed = true;
      for (const { end } of this.calls.values()) end();
      setImmediate(() => this.onclose?.());
    });
  }

  send(message: object): void {
    this.toBrowser.write(JSON.stringify(message) + END_OF_MESSAGE);
  }

  close(): void {
    this.toBrowser.end();
  }

  /** Resolves once the command has an answer or can get none. It never rejects, as any target may end at any moment. */
  call(sessionId: string | undefined, method: string, params: object = {}): Promise<void> {
    if (this.isClosed) return Promise.resolve();
    const id = this.nextId++;
    this.send({ id, sessionId, method, params });
    return new Promise((resolve) => {
      const end = (): void => {
        this.calls.delete(id);
        resolve();
      };
      this.calls.set(id, { sessionId, end });
    });
  }

  private receive(message: DevToolsEvent & { id?: number }): void {
    const { id = 0, method, params } = message;
    if (method === 'Target.detachedFromTarget') {
      for (const { sessionId, end } of this.calls.values()) if (sessionId === params.sessionId) end();
    }
    if (id >= FIRST_OWN_ID) this.calls.get(id)?.end();
    // Playwright expects each message in a task of its own.
    else if (!method || !this.intercept(message)) setImmediate(() => this.onmessage?.(message));
  }
}
