import staticFiles from '@fastify/static';
import websocket from '@fastify/websocket';
import { MAX_MESSAGE_BYTES } from '../../device/remote/index.js';
import { packagePath } from '../../util/package.js';
import { Admission } from '../guests/admission.js';
import { type GuestUpgradesOnly, SOCKET_PATH } from '../guests/upgrades.js';
import type { Routes } from '../services.js';

const ROOT = packagePath('dist/guest');
const HOST = /^[\w.:[\]-]+$/;

/** Only the page's own files run. The socket is named too, since not every browser takes 'self' to cover it. */
function contentSecurityPolicy(host: string): string {
  return [
    "default-src 'none'",
    "script-src 'self'",
    "worker-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    `connect-src 'self'${HOST.test(host) && !host.includes('[') ? ` ws://${host} wss://${host}` : ''}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');
}

/** The page that an invitation leads to, and its socket. Neither needs a key: the socket asks for the link's secret. */
export const joinRoutes: Routes = async (app, { store, signals, guestHosts, publicUrl }) => {
  if (!guestHosts) return;
  const admission = new Admission(store, signals, guestHosts);
  const hidden = { schema: { hide: true } };

  app.addHook('onRequest', async ({ host }, reply) => {
    reply.headers({
      'content-security-policy': contentSecurityPolicy(publicUrl ? new URL(publicUrl).host : host),
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'no-referrer',
      // A page that is isolated gets a finer clock.
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    });
  });
  // An upgrade that an earlier hook has refused is no longer the HTTP server's to close.
  app.addHook('onResponse', async ({ raw }) => {
    if ((raw as GuestUpgradesOnly).upgrade) raw.socket.destroy();
  });
  await app.register(websocket, {
    options: { maxPayload: MAX_MESSAGE_BYTES },
    // The library has already begun to close the socket, with the code that says why.
    errorHandler: ({ message }, _socket, { log }) => log.info({ cause: message }, "A guest's socket failed"),
    preClose: async () => admission.closeAll(),
  });
  await app.register(staticFiles, { root: ROOT, prefix: '/join/', wildcard: false, index: false });

  // Relative, so that it holds behind a path prefix.
  app.get('/join', hidden, (_request, reply) => reply.redirect('join/'));
  app.get('/join/', hidden, (_request, reply) => {
    guestHosts.expectGuest();
    return reply.sendFile('index.html');
  });
  app.get(SOCKET_PATH, { websocket: true }, (socket, { log }) => admission.accept(socket, log));
};
