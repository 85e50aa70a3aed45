import { createHash, timingSafeEqual } from 'node:crypto';
import { BlockList, isIP } from 'node:net';
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { quote } from '../util/suggest.js';
import { HttpError } from './problem.js';

export interface Access {
  /** With none, the service is open, and guards itself against web pages instead. */
  apiKeys: string[];
  /** The operator has chosen to serve beyond loopback without keys, so any name may lead here. */
  isOpenToNetwork: boolean;
  requestsPerMinute: number;
}

const HEALTH_ROUTE = /^\/(?:healthz|readyz)$/;
/** The page is the same for all, and its socket serves only the holder of an invitation. */
const GUEST_ROUTE = /^\/join(?:\/|$)/;
const STATIC_ROUTE = /^\/(?:$|assets\/|openapi\.json$|docs(?:\/|$))/;

const loopback = new BlockList();
loopback.addSubnet('127.0.0.0', 8);
loopback.addAddress('::1', 'ipv6');

export function isLoopback(host: string): boolean {
  const name = host.toLowerCase().replace(/^\[(.*)\]$/, '$1');
  return isIP(name) ? loopback.check(name, isIP(name) === 6 ? 'ipv6' : 'ipv4') : name === 'localhost';
}

/** Digests have one length, which a comparison in constant time needs. */
function hashed(key: string): Buffer {
  return createHash('sha256').update(key).digest();
}

function keyOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
}

/** Tells keys apart in the store, and is too short to give one away. */
export function ownerOf(request: FastifyRequest, { apiKeys }: Access): string {
  return apiKeys.length > 0 ? hashed(keyOf(request) ?? '').toString('hex', 0, 4) : '';
}

/** Goes by the route that matched, not by the URL, which has many spellings. Register it before the routes. */
export async function guardAccess(app: FastifyInstance, access: Access): Promise<void> {
  const keys = access.apiKeys.map(hashed);
  const routeOf = (request: FastifyRequest): string => request.routeOptions.url ?? '';
  const keyIndexOf = (request: FastifyRequest): number => {
    const given = keyOf(request);
    return given ? keys.findIndex((key) => timingSafeEqual(key, hashed(given))) : -1;
  };

  await app.register(rateLimit, {
    global: false,
    max: access.requestsPerMinute,
    timeWindow: 60_000,
    keyGenerator: (request) => (keyIndexOf(request) < 0 ? request.ip : `key ${keyIndexOf(request)}`),
    errorResponseBuilder: (_request, { max, after }) =>
      new HttpError(429, `The limit is ${max} requests a minute. Try again in ${after}.`),
  });
  const limitRate = app.rateLimit();

  app.addHook('onRequest', async (request, reply) => {
    if (HEALTH_ROUTE.test(routeOf(request))) return;
    await limitRate.call(app, request, reply);
    if (GUEST_ROUTE.test(routeOf(request))) return;
    if (keys.length === 0) return refuseWebPages(request, access.isOpenToNetwork);
    if (STATIC_ROUTE.test(routeOf(request)) || keyIndexOf(request) >= 0) return;
    reply.header('www-authenticate', 'Bearer');
    throw new HttpError(401, 'This needs one of the service\'s keys. Send "Authorization: Bearer <key>".');
  });
}

/** A page from elsewhere sends its own Origin. One whose name has been pointed at this machine sends its own Host. */
function refuseWebPages({ headers: { host, origin }, hostname }: FastifyRequest, isOpenToNetwork: boolean): void {
  if (!isOpenToNetwork && host !== undefined && !isLoopback(hostname)) {
    throw new HttpError(
      403,
      `Without WGTUNE_API_KEYS, the Host must be localhost or a loopback address, not ${quote(host)}.`,
    );
  }
  if (origin !== undefined && origin.replace(/^https?:\/\//, '').toLowerCase() !== host?.toLowerCase()) {
    throw new HttpError(403, `Without WGTUNE_API_KEYS, a page from ${quote(origin)} may not call this service.`);
  }
}
