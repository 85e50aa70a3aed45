import type { Channel } from '../device/wire/channel.js';

export interface Socket extends Channel {
  readonly ending: Promise<{ code: number; reason: string }>;
}

/** Connects to the service beside this page, and sends `hello` first. Where that fails, the socket just ends. */
export function connect(hello: string): Socket {
  const url = new URL('socket', location.href);
  url.protocol = url.protocol === 'https:' ? 'wss:' : 'ws:';
  const socket = new WebSocket(url);
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('open', () => socket.send(hello));
  let end = (_how: { code: number; reason: string }): void => {};
  const ending: Socket['ending'] = new Promise((resolve) => {
    end = resolve;
  });
  socket.addEventListener('close', end);
  return {
    ending,
    closed: ending.then(() => {}),
    send(data) {
      if (socket.readyState === WebSocket.OPEN) socket.send(data as string | Uint8Array<ArrayBuffer>);
    },
    onMessage(listener) {
      socket.addEventListener('message', ({ data }) =>
        listener(typeof data === 'string' ? data : new Uint8Array(data)),
      );
    },
    close(code, reason) {
      socket.close(code, reason);
      // On a dead network, the other end's answer would never come.
      end({ code, reason });
    },
  };
}
