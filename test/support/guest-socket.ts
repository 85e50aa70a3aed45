import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import WebSocket from 'ws';

const INFO = { software: true, driver: '', timer: 'timestamp', vendor: '', limits: {}, features: [] };

/** A socket to a service, as a page opens it. `closed` gives the code with which it ends. */
export async function openSocket(serviceUrl: string, options = {}) {
  const socket = new WebSocket(`${serviceUrl.replace(/^http/, 'ws')}/join/socket`, options);
  onTestFinished(() => socket.terminate());
  const closed = new Promise<number>((resolve) => socket.on('close', resolve).on('error', () => {}));
  await once(socket, 'open');
  return { socket, closed };
}

/** Says hello as a browser that tells nothing of its GPU, and waits to be spoken to or sent away. It runs nothing. */
export async function sayHello(serviceUrl: string, link: string, changes = {}, options = {}) {
  const { socket, closed } = await openSocket(serviceUrl, options);
  const secret = new URL(link).hash.slice(1).split('&')[0];
  const browser = { name: 'Firefox', version: '153' };
  socket.send(JSON.stringify({ secret, info: INFO, adapterName: '', browser, ...changes }));
  await Promise.race([once(socket, 'message'), closed]);
  return { socket, closed, secret, isAccepted: socket.readyState === WebSocket.OPEN };
}
