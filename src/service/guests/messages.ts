import type { Message } from '../../http/guests/host.js';
import type { Channel } from '../../queue/signals.js';
import type { DeviceInfo } from '../../spec/results/device.js';

type Relayed = { type: 'data'; data: Message } | { type: 'signal'; topic: string };

/** From the API to a process that hosts one guest at a time. */
export type ToHost = Relayed | { type: 'connect'; info: DeviceInfo } | { type: 'disconnect' };

/** After `free`, the guest's job and lease have been given back, and another guest may come. */
export type FromHost = Relayed | { type: 'close'; code: number; reason: string } | { type: 'free' };

interface Pipe {
  readonly connected: boolean;
  send?(message: Relayed, done: () => void): unknown;
  on(event: 'message', listener: (message: ToHost | FromHost) => void): unknown;
  once(event: 'disconnect', listener: () => void): unknown;
}

/** The signals among what passes between the two processes. */
export function signalsOver(pipe: Pipe): Channel {
  return {
    get connected() {
      return pipe.connected;
    },
    send: (topic, done) => pipe.send?.({ type: 'signal', topic }, done),
    on: (event, listener) => pipe.on(event, (message) => message.type === 'signal' && listener(message.topic)),
    once: (event, listener) => pipe.once(event, listener),
  };
}
