import type { DeviceInfo } from '../../spec/results/device.js';

export type Message = string | Uint8Array;

/** The API's end of a guest's socket. */
export interface GuestSocket {
  send(data: Message): void;
  close(code: number, reason: string): void;
}

/** A guest's worker, which runs outside the API's process. */
export interface HostedGuest {
  /** Calls `done` once the message has left this process. */
  deliver(data: Message, done: () => void): void;
  /** Its job goes back to the queue. */
  disconnect(): void;
}

export interface GuestHosts {
  /** The most guests that may be connected at once. */
  readonly capacity: number;
  /** A guest is likely to come soon. */
  expectGuest(): void;
  host(info: DeviceInfo, socket: GuestSocket): HostedGuest;
}
