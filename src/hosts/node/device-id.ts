import { createHash } from 'node:crypto';

/** The start of the id of every device with this name. */
export function idPrefixOf(adapterName: string): string {
  const words = adapterName.toLowerCase().match(/[a-z0-9]+/g);
  return `${words?.slice(0, 4).join('-')}-`;
}

export function deviceId(machine: string, adapterName: string): string {
  return idPrefixOf(adapterName) + createHash('sha256').update(`${machine}\n${adapterName}`).digest('hex').slice(0, 6);
}
