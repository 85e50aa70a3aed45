// A Fastify server with one route, which serialises the job that it was sent.
import { once } from 'node:events';
import Fastify from 'fastify';

const [job] = await once(process, 'message');
const app = Fastify().get('/v1/jobs/:id', async () => job);
process.once('disconnect', () => process.exit());
process.send(await app.listen({ host: '127.0.0.1', port: 0 }));
