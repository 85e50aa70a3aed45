import type { WebSocket } from '@fastify/websocket';
import type { FastifyBaseLogger } from 'fastify';
import { CLOSE, type Hello, readHello } from '../../device/remote/index.js';
import { invitationTopic, type Signals } from '../../queue/signals.js';
import { unlessOutage } from '../../store/dialects/outage.js';
import type { Store } from '../../store/store.js';
import { GuestConnection } from './connection.js';
import type { GuestHosts, Message } from './host.js';
import { guestIdPrefix, identifyGuest } from './identity.js';

const HELLO_MS = 10_000;
export const MAX_UNKNOWN_SOCKETS = 64;
/** Bounds the list of devices against a guest that says something new of itself each time. */
export const MAX_DEVICES_PER_INVITATION = 8;
const INVITATION_POLL_MS = 1000;

const ENDED = 'This invitation has expired or been withdrawn, or the link is not whole.';

type Refusal = [code: number, reason: string];

/** Decides which sockets become devices, and for how long. */
export class Admission {
  /** Those that have not shown a secret, oldest first. */
  private readonly unknown = new Set<GuestConnection>();
  /** By invitation. */
  private readonly admitted = new Map<string, GuestConnection>();

  constructor(
    private readonly store: Store,
    private readonly signals: Signals,
    private readonly hosts: GuestHosts,
  ) {}

  accept(socket: WebSocket, log: FastifyBaseLogger): void {
    const connection: GuestConnection = new GuestConnection(socket, (data) =>
      this.admit(connection, data, log)
        .catch((error): Refusal => {
          log.error({ err: error }, 'Could not serve a guest');
          return [CLOSE.busy, 'The service cannot use its store just now.'];
        })
        .then((refusal) => refusal && connection.close(...refusal)),
    );
    // The oldest gives way, so that silent sockets cannot keep a guest out.
    const [oldest] = this.unknown;
    if (this.unknown.size >= MAX_UNKNOWN_SOCKETS) oldest?.close(CLOSE.busy, 'Too many pages are connecting.');
    this.unknown.add(connection);
    const giveUp = (): unknown =>
      this.unknown.has(connection) && connection.close(CLOSE.busy, 'No hello came in time.');
    const deadline = setTimeout(giveUp, HELLO_MS);
    connection.ended.addEventListener('abort', () => {
      clearTimeout(deadline);
      this.unknown.delete(connection);
    });
  }

  closeAll(): void {
    for (const connection of [...this.unknown, ...this.admitted.values()])
      connection.close(CLOSE.stopping, 'The service is stopping.');
  }

  /** Lasts as long as the connection may. Gives nothing where that has ended by itself. */
  private async admit(
    connection: GuestConnection,
    data: Message,
    log: FastifyBaseLogger,
  ): Promise<Refusal | undefined> {
    const { store, hosts, admitted } = this;
    const hello = helloIn(data);
    if (!hello) return [CLOSE.refused, 'The first message is not one that this service understands. Reload the page.'];
    const invitation = await store.invitations.withSecret(hello.secret);
    if (!invitation) return [CLOSE.refused, ENDED];
    const { id } = invitation;
    const info = identifyGuest(invitation, hello);
    const siblings = await store.devices.idsStartingWith(guestIdPrefix(invitation));
    // A machine that wgtune knows keeps its devices through every update of its browsers.
    if (invitation.machine === id && siblings.length >= MAX_DEVICES_PER_INVITATION && !siblings.includes(info.id))
      return [CLOSE.refused, 'This link has been opened in too many browsers. Ask for a new one.'];
    if (connection.ended.aborted) return undefined;
    if (admitted.size >= hosts.capacity && !admitted.has(id))
      return [CLOSE.busy, `The service has all the ${hosts.capacity} guests that WGTUNE_MAX_GUESTS allows.`];

    const replaced: Refusal = [CLOSE.replaced, 'The link has been opened in another tab.'];
    admitted.get(id)?.close(...replaced);
    admitted.set(id, connection);
    this.unknown.delete(connection);
    connection.ended.addEventListener('abort', () => admitted.delete(id));
    const connectionId = await store.invitations.connect(id, info.id);
    this.signals.publish(invitationTopic(id));
    if (connection.ended.aborted) return undefined;
    connection.relayTo(hosts.host(info, connection));
    log.info({ invitationId: id, deviceId: info.id, device: info.name }, 'A guest has joined');

    const look = async (): Promise<Refusal | undefined> => {
      const latest = await store.invitations.connectionOf(id);
      return latest === connectionId ? undefined : latest ? replaced : [CLOSE.refused, ENDED];
    };
    return this.signals.until(invitationTopic(id), () => unlessOutage(look()), INVITATION_POLL_MS, connection.ended);
  }
}

function helloIn(data: Message): Hello | undefined {
  try {
    return readHello(data);
  } catch {
    return undefined;
  }
}
