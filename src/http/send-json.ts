import type { FastifyReply } from 'fastify';

/** Fastify sends a string as it is, once the type is set. */
export function sendJson(reply: FastifyReply, json: string): never {
  return reply.type('application/json; charset=utf-8').send(json) as never;
}
