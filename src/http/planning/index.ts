import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { cached } from '../../util/collections.js';
import { ownerOf } from '../access.js';
import { HttpError } from '../problem.js';
import type { Services } from '../services.js';
import { Planner } from './planner.js';
import type { Tasks } from './protocol.js';

/** nginx's status for a request whose client has left. Only the log sees it. */
const CLIENT_LEFT = 499;

type Plan = <Kind extends keyof Tasks>(
  kind: Kind,
  input: Tasks[Kind]['input'],
  request: FastifyRequest,
  reply: FastifyReply,
) => Promise<Tasks[Kind]['output']>;

const planners = new WeakMap<object, Planner>();

/** Lets a route hand work to the app's planning threads. The work stops if the request's client leaves. */
export function planningFor(app: FastifyInstance, { store, access }: Pick<Services, 'store' | 'access'>): Plan {
  const planner = cached(planners, app.server, () => new Planner(store));
  app.addHook('onListen', async () => planner.prepare());
  app.addHook('onClose', async () => planner.close());
  return (kind, input, request, { raw }) => {
    const leaving = new AbortController();
    const leave = (): void => leaving.abort(new HttpError(CLIENT_LEFT, 'The client left before its job was checked.'));
    if (raw.destroyed) leave();
    raw.once('close', leave);
    return planner.run(kind, input, ownerOf(request, access) || request.ip, leaving.signal);
  };
}
