import { existsSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const PROTOCOLS = ['http:', 'https:', 'file:'];
const HOST_AND_PORT = /^(localhost|[\w.-]+:\d+)([/?#]|$)/i;

/** Takes a URL, the path of a file, or an address such as `localhost:5173`. */
export function pageUrl(given: string): URL {
  if (existsSync(given) && statSync(given).isFile()) return pathToFileURL(given);
  const text = HOST_AND_PORT.test(given) ? `http://${given}` : given;
  if (URL.canParse(text) && PROTOCOLS.includes(new URL(text).protocol)) return new URL(text);
  throw new Error(
    `${JSON.stringify(given)} is neither a file nor a URL that starts with http://, https:// or file://.`,
  );
}
