import { once } from 'node:events';
import { createServer, request as send } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

const PREFIX = '/tools/wgtune';

/** Serves a service under a path, for the present test. Like most proxies, it takes the path off and does not say so. */
export async function prefixProxy(service: { url: string }): Promise<{ url: string }> {
  const server = createServer((request, response) => {
    const { url = '', method, headers } = request;
    if (!url.startsWith(`${PREFIX}/`)) return void response.writeHead(404).end('Not under the prefix.');
    const forwarded = send(service.url + url.slice(PREFIX.length), { method, headers }, (reply) => {
      response.writeHead(reply.statusCode as number, reply.headers).flushHeaders();
      reply.pipe(response);
    });
    forwarded.on('error', () => response.destroy());
    response.on('close', () => forwarded.destroy());
    request.pipe(forwarded);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${PREFIX}` };
}
