import { Type } from '@sinclair/typebox';
import { WorkloadInfo } from '../../spec/results/replies.js';
import { Closed } from '../../spec/schema.js';
import { pageOfList } from '../../store/page.js';
import { WORKLOADS } from '../../workloads/index.js';
import { BAD_QUERY, listOf, pageOf, paging } from '../schemas.js';
import type { Routes } from '../services.js';

export const workloadRoutes: Routes = async (app) => {
  const workloads = Object.entries(WORKLOADS).map(([name, { description, fields }]) => {
    return { name, description, schema: Closed({ name: Type.Literal(name), ...fields.properties }) };
  });

  app.get(
    '/v1/workloads',
    {
      schema: {
        operationId: 'listWorkloads',
        summary: 'List the built-in workloads',
        tags: ['system'],
        querystring: Closed(paging),
        response: { 200: listOf(WorkloadInfo, 'Each with its fields.'), ...BAD_QUERY },
      },
    },
    async ({ query }) => pageOfList(workloads, pageOf(query)),
  );
};
