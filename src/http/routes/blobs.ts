import type { Readable } from 'node:stream';
import { Type } from '@sinclair/typebox';
import { BlobId } from '../../spec/job/buffer-spec.js';
import { LIMITS } from '../../spec/limits.js';
import { Closed } from '../../spec/schema.js';
import { BlobTooLarge } from '../../store/blobs/blobs.js';
import { HttpError } from '../problem.js';
import { BINARY, problem } from '../schemas.js';
import type { Routes } from '../services.js';

export const blobRoutes: Routes = async (app, { store }) => {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/octet-stream', (_request, stream, done) => done(null, stream));

  app.post(
    '/v1/blobs',
    {
      schema: {
        operationId: 'createBlob',
        summary: 'Upload data for a fill or an expect',
        tags: ['jobs'],
        body: { content: BINARY },
        response: {
          201: Closed(
            { id: BlobId, bytes: Type.Integer() },
            { description: 'Stored. The id is the SHA-256 of the bytes.' },
          ),
          413: problem('The blob is too large.'),
          503: problem('The store cannot be written just now.'),
        },
      },
    },
    async ({ body, headers }, reply) => {
      if (!body) throw new HttpError(400, 'The request has no body. Send the bytes as application/octet-stream.');
      if (Number(headers['content-length']) > LIMITS.blobBytes) throw new BlobTooLarge();
      // A refusal must leave the connection open, for the client to hear it.
      return reply.code(201).send(await store.blobs.put((body as Readable).iterator({ destroyOnReturn: false })));
    },
  );
};
