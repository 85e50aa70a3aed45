import { MAX_MESSAGE_BYTES } from './channel.js';

// A packet is the length of its JSON, that JSON, and any bytes. Each part of it starts with a flag.
const LENGTH_BYTES = 4;
const [MORE, LAST] = [0, 1];
const PART_BYTES = MAX_MESSAGE_BYTES - 1;

export interface Packet {
  json: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The WebSocket messages that carry one packet. */
export function* partsOf(message: object, bytes: Uint8Array = new Uint8Array()): Generator<Uint8Array<ArrayBuffer>> {
  const json = new TextEncoder().encode(JSON.stringify(message));
  const length = new Uint8Array(LENGTH_BYTES);
  new DataView(length.buffer).setUint32(0, json.length);
  const packet = joined([length, json, bytes]);
  for (let start = 0; start < packet.length; start += PART_BYTES) {
    const end = start + PART_BYTES;
    yield joined([Uint8Array.of(end < packet.length ? MORE : LAST), packet.subarray(start, end)]);
  }
}

/** Puts packets together again. */
export class PacketReader {
  private parts: Uint8Array[] = [];

  constructor(private readonly maxParts = Number.POSITIVE_INFINITY) {}

  /** Gives a packet once it is whole, and throws where this is no part of one. */
  read(part: string | Uint8Array): Packet | undefined {
    if (typeof part === 'string' || part.length > MAX_MESSAGE_BYTES || (part[0] !== MORE && part[0] !== LAST))
      throw new Error('A message is no part of a packet.');
    if (this.parts.push(part.subarray(1)) > this.maxParts) throw new Error('A packet is too long.');
    if (part[0] === MORE) return undefined;
    const packet = joined(this.parts.splice(0));
    const end = packet.length < LENGTH_BYTES ? Number.NaN : LENGTH_BYTES + new DataView(packet.buffer).getUint32(0);
    if (!(end <= packet.length)) throw new Error('A packet is cut short.');
    return { json: new TextDecoder().decode(packet.subarray(LENGTH_BYTES, end)), bytes: packet.subarray(end) };
  }
}

function joined(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((total, { length }) => total + length, 0));
  let offset = 0;
  for (const piece of pieces) {
    whole.set(piece, offset);
    offset += piece.length;
  }
  return whole;
}
