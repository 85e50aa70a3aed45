import { type Access, isLoopback } from '../http/access.js';
import type { Settings } from './settings.js';

/** Throws rather than serve the network without keys by accident. */
export function accessFor(settings: Settings): Access {
  const { HOST, WGTUNE_API_KEYS, WGTUNE_OPEN_TO_NETWORK: isOpenToNetwork } = settings;
  const apiKeys = WGTUNE_API_KEYS?.split(',').flatMap((key) => key.trim() || []) ?? [];
  if (WGTUNE_API_KEYS && (apiKeys.length === 0 || apiKeys.some((key) => /\s/.test(key)))) {
    throw new Error('WGTUNE_API_KEYS must be keys without spaces in them, with commas between.');
  }
  if (apiKeys.length === 0 && !isOpenToNetwork && !isLoopback(HOST)) {
    throw new Error(
      `HOST ${HOST} lets other machines run shaders here. Set WGTUNE_API_KEYS, or else WGTUNE_OPEN_TO_NETWORK=true.`,
    );
  }
  return { apiKeys, isOpenToNetwork, requestsPerMinute: settings.WGTUNE_MAX_REQUESTS_PER_MINUTE };
}
