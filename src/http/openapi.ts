import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import { VERSION } from '../util/package.js';
import { COMPONENTS } from './schemas.js';

/** Derives the OpenAPI document from the routes that are registered after this, and serves it at /docs. */
export async function describeRoutes(app: FastifyInstance): Promise<void> {
  for (const [$id, schema] of Object.entries(COMPONENTS)) app.addSchema({ ...schema, $id });
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'wgtune',
        description: 'Tunes WebGPU kernels: compiles, checks and times their configs on native WebGPU.',
        version: VERSION,
        license: { name: 'Apache-2.0', identifier: 'Apache-2.0' },
      },
      servers: [{ url: '/' }],
      components: {
        securitySchemes: { key: { type: 'http', scheme: 'bearer', description: 'Where WGTUNE_API_KEYS is set.' } },
      },
      security: [{ key: [] }, {}],
      tags: [
        { name: 'jobs', description: 'Post and manage jobs.' },
        { name: 'results', description: 'What jobs found.' },
        { name: 'system', description: 'Devices and health.' },
      ],
    },
    refResolver: { buildLocalReference: (schema) => String(schema.$id) },
  });
  await app.register(swaggerUi, { routePrefix: '/docs' });
}
