import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import staticFiles from '@fastify/static';
import { packagePath } from '../../util/package.js';
import type { Routes } from '../services.js';

const ROOT = packagePath('dist/web');

/** Only the page's own files run, they reach only this service, and no text can be turned into markup. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
].join('; ');

export const dashboardRoutes: Routes = async (app) => {
  app.addHook('onRequest', async (_request, reply) => {
    reply.headers({
      'content-security-policy': CONTENT_SECURITY_POLICY,
      'x-content-type-options': 'nosniff',
      'referrer-policy': 'same-origin',
    });
  });
  // An asset's name holds a hash of its contents.
  await app.register(staticFiles, {
    root: join(ROOT, 'assets'),
    prefix: '/assets/',
    wildcard: false,
    index: false,
    immutable: true,
    maxAge: '1y',
  });

  // The editor adds a style element of its own, which this allows.
  app.get('/', { schema: { hide: true } }, async (_request, reply) => {
    const nonce = randomBytes(16).toString('base64');
    const page = await readFile(join(ROOT, 'index.html'), 'utf8');
    return reply
      .header('content-security-policy', CONTENT_SECURITY_POLICY.replace("style-src 'self'", `$& 'nonce-${nonce}'`))
      .header('cache-control', 'no-cache')
      .type('text/html; charset=utf-8')
      .send(page.replace('STYLE_NONCE', nonce));
  });
};
