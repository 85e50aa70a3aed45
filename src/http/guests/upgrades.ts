import { IncomingMessage } from 'node:http';

export const SOCKET_PATH = '/join/socket';

const asking = new WeakSet<IncomingMessage>();

/**
 * Once a server takes any upgrade, Node stops reading every request that asks for one. Clients such as Java's ask for
 * HTTP/2 that way, and would lose their bodies. This class hides all upgrades but that of a guest's socket.
 */
export class GuestUpgradesOnly extends IncomingMessage {
  get upgrade(): boolean {
    return asking.has(this) && (this.method === 'CONNECT' || this.url?.split('?', 1)[0] === SOCKET_PATH);
  }

  set upgrade(isAsked: boolean) {
    if (isAsked) asking.add(this);
    else asking.delete(this);
  }
}
