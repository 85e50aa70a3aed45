import type { FastifyInstance, FastifyReply } from 'fastify';

/** Gives a reply that is held open a signal, which aborts when its client leaves or the API closes. */
export function heldReplies(app: FastifyInstance): (reply: FastifyReply) => AbortSignal {
  const held = new Set<AbortController>();
  let isClosing = false;
  app.addHook('preClose', async () => {
    isClosing = true;
    for (const hold of held) hold.abort();
  });
  return ({ raw }) => {
    if (isClosing || raw.destroyed) return AbortSignal.abort();
    const hold = new AbortController();
    held.add(hold);
    raw.once('close', () => {
      held.delete(hold);
      hold.abort();
    });
    return hold.signal;
  };
}
