import { Type } from '@sinclair/typebox';
import { matchesDevice } from '../../job/device.js';
import { Choice, Closed } from '../../job/schema.js';
import { FailureStatus, TrialStatus } from '../../job/trial.js';
import { BAD_QUERY, Filter, JobParams, listOf, NO_SUCH_JOB, pageOf, paging, ref } from '../schemas.js';
import { type Routes, requireJob } from '../services.js';

export const trialRoutes: Routes = async (app, { store }) => {
  const tags = ['results'];
  const failureQuery = { status: Type.Optional(FailureStatus), engine: Filter, ...paging };

  app.get(
    '/v1/jobs/:id/trials',
    {
      schema: {
        operationId: 'listTrials',
        summary: "List a job's trials",
        tags,
        params: JobParams,
        querystring: Closed({
          status: Type.Optional(TrialStatus),
          engine: Filter,
          sort: Type.Optional(Choice(['order', 'time'], { description: 'As they ended, or fastest first.' })),
          ...paging,
        }),
        response: { 200: listOf(ref('Trial'), 'The trials.'), ...BAD_QUERY, ...NO_SUCH_JOB },
      },
    },
    async ({ params: { id }, query }) => {
      await requireJob(store, id);
      return store.trials.list({ ...query, jobId: id }, query.sort ?? 'order', pageOf(query));
    },
  );

  app.get(
    '/v1/jobs/:id/failures',
    {
      schema: {
        operationId: 'listJobFailures',
        summary: "List a job's failed trials",
        tags,
        params: JobParams,
        querystring: Closed(failureQuery),
        response: { 200: listOf(ref('Failure'), 'As they ended.'), ...BAD_QUERY, ...NO_SUCH_JOB },
      },
    },
    async ({ params: { id }, query }) => {
      await requireJob(store, id);
      return store.trials.failures({ ...query, jobId: id }, pageOf(query));
    },
  );

  app.get(
    '/v1/failures',
    {
      schema: {
        operationId: 'listFailures',
        summary: 'List the failed trials of all jobs',
        tags,
        querystring: Closed({ name: Filter, device: Filter, ...failureQuery }),
        response: { 200: listOf(ref('Failure'), 'Newest first.'), ...BAD_QUERY },
      },
    },
    async ({ query }) => {
      const { device: request } = query;
      const devices = request
        ? (await store.devices.list()).filter((device) => matchesDevice(request, device))
        : undefined;
      return store.trials.failures({ ...query, deviceIds: devices?.map(({ id }) => id) }, pageOf(query));
    },
  );
};
