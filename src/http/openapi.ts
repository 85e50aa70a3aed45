import { readFileSync } from 'node:fs';
import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import { packagePath, VERSION } from '../util/package.js';
import { COMPONENTS } from './schemas.js';

const EXAMPLE_JOB = packagePath('examples/clients/job.json');

type Fields = Record<string, unknown>;

/** The one value that a schema allows, if it is such a schema. */
function constantOf({ const: constant, enum: values }: Fields): unknown {
  return Array.isArray(values) && values.length === 1 ? values[0] : constant;
}

/** The page makes a menu of an `enum`, but takes only the first branch of an `anyOf`. */
function withEnums(_key: string, value: unknown): unknown {
  const branches = (value as Fields | null)?.anyOf;
  const constants = Array.isArray(branches) ? branches.map(constantOf) : [undefined];
  if (!constants.every((constant) => typeof constant === 'string')) return value;
  return { ...(value as Fields), anyOf: undefined, type: 'string', enum: constants };
}

/** The document as the page at /docs needs it for "Try it out". */
function forThePage(document: object): Fields {
  const shown = JSON.parse(JSON.stringify(document), withEnums);
  const example = JSON.parse(readFileSync(EXAMPLE_JOB, 'utf8'));
  shown.paths['/v1/jobs'].post.requestBody.content['application/json'].example = example;
  // Relative to docs/json, so that requests keep the path prefix of a proxy.
  return { ...shown, servers: [{ url: '..' }] };
}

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
  await app.register(swaggerUi, {
    routePrefix: '/docs',
    // The page then names its files by relative paths.
    indexPrefix: '.',
    // Opening the list of schemas resolves them all, which holds the page up for seconds.
    uiConfig: { defaultModelsExpandDepth: 0 },
    transformSpecification: forThePage,
    transformSpecificationClone: false,
  });
}
