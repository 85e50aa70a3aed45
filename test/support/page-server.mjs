// Serves pages on loopback, and hears what they post to /result.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { text } from 'node:stream/consumers';

const ROOT = new URL('../../', import.meta.url);
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.wasm': 'application/wasm',
};

/** A path is one of `files`, or else lies in node_modules or test/applications. */
export async function servePages(files = {}, headers = {}) {
  let hear;
  const result = new Promise((resolve) => {
    hear = resolve;
  });
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, 'http://localhost').pathname.slice(1);
    if (path === 'result') {
      hear(await text(request));
      return response.end();
    }
    const file = new URL(path.startsWith('node_modules/') ? path : `test/applications/${path}`, ROOT);
    const body = files[path] ?? (await readFile(file).catch(() => undefined));
    if (body === undefined) return response.writeHead(404).end('There is no such file.');
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain', ...headers }).end(body);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    result,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
