import { STATUS_CODES } from 'node:http';
import type { Socket } from 'node:net';
import type { FastifyError, FastifyInstance, FastifyReply } from 'fastify';
import { TableTooLarge } from '../history/winner-table.js';
import { NoWinner } from '../plan/shipping/choose-winner.js';
import { InvalidJob } from '../spec/invalid.js';
import { stateLimit } from '../spec/limits.js';
import type { Problem } from '../spec/results/replies.js';
import { BlobTooLarge } from '../store/blobs/blobs.js';
import { isOutage, UnusableStore } from '../store/dialects/outage.js';
import { IdempotencyConflict } from '../store/jobs/jobs.js';
import { BadCursor } from '../store/page.js';
import { quote } from '../util/suggest.js';

export const PROBLEM_TYPE = 'application/problem+json';

export class HttpError extends Error {
  constructor(
    readonly statusCode: number,
    detail: string,
  ) {
    super(detail);
  }
}

const OUTAGE_RETRY_SECONDS = 5;
const DISCARD_MS = 60_000;

const FASTIFY_DETAILS: Record<string, string> = {
  FST_ERR_CTP_BODY_TOO_LARGE: `The body has too many bytes. Upload large data with POST /v1/blobs. ${stateLimit('bodyBytes')}`,
  FST_ERR_CTP_INVALID_MEDIA_TYPE:
    'Send a job with "Content-Type: application/json", and a blob with "Content-Type: application/octet-stream".',
};

const PARSER_STATUSES: Record<string, number> = { HPE_HEADER_OVERFLOW: 431, ERR_HTTP_REQUEST_TIMEOUT: 408 };

function statusOf(error: FastifyError): number {
  if (error instanceof InvalidJob || error instanceof BadCursor) return 400;
  if (error instanceof NoWinner) return { ambiguous: 400, unknown: 404, none: 409 }[error.reason];
  if (error instanceof BlobTooLarge) return 413;
  if (error instanceof IdempotencyConflict || error instanceof TableTooLarge) return 422;
  return error.statusCode ?? 500;
}

function problemFor(status: number, detail: string, errors?: Problem['errors']): Problem {
  return { type: 'about:blank', title: STATUS_CODES[status] ?? 'Error', status, detail, errors };
}

/** Many clients read no reply until they have sent all their body, and take a closed connection for an error. */
function discardRest(reply: FastifyReply): void {
  const { raw } = reply.request;
  if (raw.complete || raw.destroyed) return;
  reply.removeHeader('connection');
  const deadline = setTimeout(() => raw.destroy(), DISCARD_MS).unref();
  raw.once('close', () => clearTimeout(deadline)).resume();
}

export function sendProblem(
  reply: FastifyReply,
  status: number,
  detail: string,
  errors?: Problem['errors'],
): FastifyReply {
  discardRest(reply);
  return reply
    .code(status)
    .type(PROBLEM_TYPE)
    .send(problemFor(status, detail, errors));
}

/** What the HTTP parser refuses never becomes a request, so its answer goes straight to the socket. */
export function refuseConnection({ code, message }: { code: string; message: string }, socket: Socket): void {
  const problem = problemFor(PARSER_STATUSES[code] ?? 400, `The request could not be read. ${message}.`);
  const body = JSON.stringify(problem);
  const head = [
    `HTTP/1.1 ${problem.status} ${problem.title}`,
    `Content-Type: ${PROBLEM_TYPE}`,
    `Content-Length: ${Buffer.byteLength(body)}`,
    'Connection: close',
  ];
  if (socket.writable) socket.write([...head, '', body].join('\r\n'));
  socket.destroy();
}

export function answerErrorsAsProblems(app: FastifyInstance): void {
  app.setNotFoundHandler(({ method, url }, reply) =>
    sendProblem(reply, 404, `There is no route ${method} ${quote(url)}. /docs lists the routes.`),
  );
  app.setErrorHandler((error: FastifyError, request, reply) => {
    const clientBrokeOff = error === request.raw.errored;
    const status = clientBrokeOff ? 400 : statusOf(error);
    if (!clientBrokeOff && isOutage(error)) {
      request.log.error({ err: error }, 'The store is unavailable');
      reply.header('retry-after', OUTAGE_RETRY_SECONDS);
      return sendProblem(
        reply,
        503,
        error instanceof UnusableStore
          ? error.message
          : 'The store cannot be used just now; its database may be away, or its disk full. Try again later.',
      );
    }
    if (status !== 500) {
      const errors = error instanceof InvalidJob ? error.errors : undefined;
      return sendProblem(reply, status, FASTIFY_DETAILS[error.code] ?? error.message, errors);
    }
    request.log.error({ err: error }, 'Request failed');
    return sendProblem(reply, status, `wgtune failed on this request. Its log has the cause, under ${request.id}.`);
  });
}
