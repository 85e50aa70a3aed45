import Fastify, { type FastifyBaseLogger, type FastifyInstance, type FastifyRequest } from 'fastify';
import { LIMITS } from '../spec/limits.js';
import { parseJson } from '../spec/parse-json.js';
import { guardAccess } from './access.js';
import { GuestUpgradesOnly } from './guests/upgrades.js';
import { describeRoutes } from './openapi.js';
import { answerErrorsAsProblems, refuseConnection, sendProblem } from './problem.js';
import { identifyRequests, REQUEST_ID_HEADER, REQUEST_LOGGING } from './request-log.js';
import { bestRoutes } from './routes/best.js';
import { blobRoutes } from './routes/blobs.js';
import { dashboardRoutes } from './routes/dashboard.js';
import { eventRoutes } from './routes/events.js';
import { invitationRoutes } from './routes/invitations.js';
import { jobRoutes } from './routes/jobs.js';
import { joinRoutes } from './routes/join.js';
import { metricRoutes } from './routes/metrics.js';
import { systemRoutes } from './routes/system.js';
import { trialRoutes } from './routes/trials.js';
import { winnerRoutes } from './routes/winner.js';
import { workloadRoutes } from './routes/workloads.js';
import type { Services } from './services.js';
import { validateRequest } from './validate-request.js';

/** Once closing, connections get this long to finish. A stalled or kept-alive one would otherwise prevent the exit. */
const CLOSE_GRACE_MS = 2000;

/** Builds the API without listening. It validates, stores and reads; it never loads Dawn. */
export async function buildApp(services: Services, log?: FastifyBaseLogger): Promise<FastifyInstance> {
  const server = { IncomingMessage: GuestUpgradesOnly };
  const app = Fastify({
    ...((services.tls ? { https: { ...server, ...services.tls } } : { http: server }) as object),
    loggerInstance: log,
    ...REQUEST_LOGGING,
    bodyLimit: LIMITS.bodyBytes,
    routerOptions: { maxParamLength: LIMITS.nameCharacters * 9 },
    frameworkErrors: (error, request, reply) =>
      void sendProblem(reply.header(REQUEST_ID_HEADER, request.id), 400, error.message),
    clientErrorHandler: refuseConnection,
    // Fastify's own refusal is no problem+json, and the store stays open until the last reply.
    return503OnClosing: false,
  });
  app.addHook('preClose', async () => {
    setTimeout(() => app.server.closeAllConnections(), CLOSE_GRACE_MS).unref();
  });
  app.setValidatorCompiler(validateRequest);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/json', { parseAs: 'buffer' }, async (_request: FastifyRequest, body: Buffer) =>
    body.length > 0 ? parseJson(body) : undefined,
  );
  // Replies are mostly stored JSON full of unions, where a compiled serialiser is slower than the built-in one.
  app.setSerializerCompiler(() => (data) => JSON.stringify(data));
  identifyRequests(app);
  answerErrorsAsProblems(app);
  await guardAccess(app, services.access);
  await describeRoutes(app);
  for (const routes of [
    jobRoutes,
    eventRoutes,
    trialRoutes,
    winnerRoutes,
    bestRoutes,
    blobRoutes,
    workloadRoutes,
    metricRoutes,
    systemRoutes,
    invitationRoutes,
    joinRoutes,
    dashboardRoutes,
  ])
    await app.register(routes, services);
  await app.ready();
  return app;
}
