import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Settings } from './settings.js';

/** Where browsers reach a service with these settings. For one on every interface, that is this machine's address. */
export function baseUrlFor({ WGTUNE_PUBLIC_URL, WGTUNE_TLS_CERT, HOST }: Settings, port: number): string {
  if (WGTUNE_PUBLIC_URL) return WGTUNE_PUBLIC_URL;
  // Without HTTPS, only a loopback address gives a page WebGPU.
  const outward = WGTUNE_TLS_CERT ? outwardAddress() : undefined;
  const host = ['0.0.0.0', '::'].includes(HOST) ? (outward ?? '127.0.0.1') : HOST;
  return `${WGTUNE_TLS_CERT ? 'https' : 'http'}://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

function outwardAddress(): string | undefined {
  const addresses = Object.values(networkInterfaces()).flat();
  return addresses.find((each) => each?.family === 'IPv4' && !each.internal)?.address;
}
