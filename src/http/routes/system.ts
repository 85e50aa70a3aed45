import { Type } from '@sinclair/typebox';
import { Closed } from '../../spec/schema.js';
import { pageOfList } from '../../store/page.js';
import { HttpError } from '../problem.js';
import { BAD_QUERY, listOf, pageOf, paging, problem, ref } from '../schemas.js';
import type { Routes } from '../services.js';

export const systemRoutes: Routes = async (app, { store }) => {
  const tags = ['system'];
  const Ok = Closed({ status: Type.Literal('ok') }, { description: 'It is.' });
  const ok = { status: 'ok' } as const;

  app.get(
    '/v1/devices',
    {
      schema: {
        operationId: 'listDevices',
        summary: 'List devices',
        tags,
        querystring: Closed(paging),
        response: { 200: listOf(ref('Device'), 'Every device that a worker has held.'), ...BAD_QUERY },
      },
    },
    async ({ query }) => pageOfList(await store.devices.list(), pageOf(query)),
  );

  app.get(
    '/healthz',
    { schema: { operationId: 'getHealth', summary: 'Is the API alive?', tags, response: { 200: Ok } } },
    async () => ok,
  );

  app.get(
    '/readyz',
    {
      schema: {
        operationId: 'getReadiness',
        summary: 'Is it able to run a job?',
        tags,
        response: { 200: Ok, 503: problem('No worker holds a device, or the store cannot be used.') },
      },
    },
    async () => {
      const fault = await store.findFault();
      if (fault) throw new HttpError(503, fault);
      if ((await store.devices.list()).some(({ online }) => online)) return ok;
      throw new HttpError(503, 'No worker holds a device. Jobs are accepted, and wait for one.');
    },
  );

  app.get('/openapi.json', { schema: { hide: true } }, async () => app.swagger());
};
