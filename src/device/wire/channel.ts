/** One WebSocket between the service and a guest's page. */
export interface Channel {
  send(data: string | Uint8Array): void;
  onMessage(listener: (data: string | Uint8Array) => void): void;
  close(code: number, reason: string): void;
  readonly closed: Promise<void>;
}

/** After `refused` and `replaced` the page says the reason and stays away. After any other end it connects again. */
export const CLOSE = { refused: 4001, replaced: 4002, busy: 4003, tooMuch: 4004, stopping: 4005 } as const;

/** In both directions. Whatever is longer travels in parts. */
export const MAX_MESSAGE_BYTES = 2 ** 20;

/** The page holds itself to a quarter of this. */
export const MAX_MESSAGES_PER_SECOND = 2000;

export const PING_MS = 2000;
/** Each end takes the other for gone after so many pings' time without a message. */
export const SILENT_PINGS = 10;

/** A blob travels in such chunks, of which a few are asked for at once. */
export const CHUNKS = { bytes: 2 ** 19, atOnce: 8 };
