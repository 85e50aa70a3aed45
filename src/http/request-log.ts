import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { FastifyInstance, FastifyRequest, FastifyServerOptions } from 'fastify';

export const REQUEST_ID_HEADER = 'x-request-id';

const PLAIN_ID = /^[\w.:-]{1,64}$/;
const JOB_PATH = /^\/v1\/jobs\/([\w-]{1,64})(?:[/?]|$)/;

function requestId({ headers }: IncomingMessage): string {
  const given = headers[REQUEST_ID_HEADER];
  return typeof given === 'string' && PLAIN_ID.test(given) ? given : randomUUID();
}

function jobIdIn(path: unknown): string | undefined {
  return typeof path === 'string' ? JOB_PATH.exec(path)?.[1] : undefined;
}

/** Leaves out the query, where a caller may have put a key, and a link's fragment, which a mail program may have escaped. */
function describeRequest({ method, url, host, ip, socket }: FastifyRequest): object {
  return { method, url: url.split(/[?#]|%23/, 1)[0], host, remoteAddress: ip, remotePort: socket?.remotePort };
}

/** The job's id is read from the path, because a request's first line is logged before any hook runs. */
export const REQUEST_LOGGING = {
  genReqId: requestId,
  childLoggerFactory: (log, bindings, options, { url }) =>
    log.child(
      { ...bindings, jobId: jobIdIn(url) },
      { ...options, serializers: { ...options.serializers, req: describeRequest } },
    ),
} satisfies FastifyServerOptions;

/** Returns each request's id to its caller, and gives a post's lines the id of its job. Register it before other hooks. */
export function identifyRequests(app: FastifyInstance): void {
  app.addHook('onRequest', (request, reply, done) => {
    reply.header(REQUEST_ID_HEADER, request.id);
    done();
  });
  app.addHook('onSend', (request, reply, _payload, done) => {
    const jobId = jobIdIn(reply.getHeader('location'));
    if (jobId) {
      request.log = request.log.child({ jobId });
      reply.log = request.log;
    }
    done();
  });
}
