import { Type } from '@sinclair/typebox';
import { groupFailures } from '../../history/failure-groups.js';
import { matchingDevices } from '../../spec/results/device-choice.js';
import type { FailureGroup } from '../../spec/results/lookups.js';
import { T4File } from '../../spec/results/replies.js';
import { type Failure, FailureStatus, TrialStatus } from '../../spec/results/trial.js';
import { Choice, Closed } from '../../spec/schema.js';
import { type Page, pageOfList } from '../../store/page.js';
import type { TrialFilter } from '../../store/results/trials.js';
import { exportTrials } from '../export-trials.js';
import { BAD_QUERY, CaseIndex, Filter, JobParams, listOf, NO_SUCH_JOB, pageOf, paging, ref } from '../schemas.js';
import { type Routes, requireJob } from '../services.js';

export const trialRoutes: Routes = async (app, { store }) => {
  const tags = ['results'];
  const failureQuery = {
    status: Type.Optional(FailureStatus),
    engine: Filter,
    group: Type.Optional(Choice(['cause'])),
    ...paging,
  };
  const failures = (description: string) =>
    listOf(
      Type.Union([ref('Failure'), ref('FailureGroup')]),
      `${description} With group=cause, groups, the largest first.`,
    );
  const listFailures = async (
    filter: TrialFilter,
    query: { group?: string; limit?: number; cursor?: string },
  ): Promise<Page<Failure | FailureGroup>> =>
    query.group
      ? pageOfList(await groupFailures(store.trials, filter), pageOf(query))
      : store.trials.failures(filter, pageOf(query));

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
          part: Filter,
          case: CaseIndex,
          sort: Type.Optional(Choice(['order', 'time'], { description: 'As they ended, or fastest first.' })),
          format: Type.Optional(
            Choice(['json', 'csv', 't4'], {
              description: 'csv and t4 are files of all the trials that match, unless a limit is given.',
            }),
          ),
          ...paging,
        }),
        response: {
          200: {
            description: 'The trials.',
            content: {
              'application/json': { schema: Type.Union([listOf(ref('Trial'), 'A page.'), T4File]) },
              'text/csv': { schema: Type.String() },
            },
          },
          ...BAD_QUERY,
          ...NO_SUCH_JOB,
        },
      },
    },
    async ({ params: { id }, query: { format = 'json', ...query } }, reply) => {
      const job = await requireJob(store, id);
      if (format !== 'json') return exportTrials(store, job, { ...query, format }, reply);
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
        querystring: Closed({ part: Filter, case: CaseIndex, ...failureQuery }),
        response: { 200: failures('As they ended.'), ...BAD_QUERY, ...NO_SUCH_JOB },
      },
    },
    async ({ params: { id }, query }) => {
      await requireJob(store, id);
      return listFailures({ ...query, jobId: id }, query);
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
        response: { 200: failures('Newest first.'), ...BAD_QUERY },
      },
    },
    async ({ query }) => {
      const { device: request } = query;
      const devices = request ? matchingDevices(request, await store.devices.list()) : undefined;
      return listFailures({ ...query, deviceIds: devices?.map(({ id }) => id) }, query);
    },
  );
};
