import type { Hello } from '../../device/remote/index.js';
import type { DeviceInfo } from '../../spec/results/device.js';
import { digest } from '../../util/digest.js';

const TAG_CHARACTERS = 8;
const SHOWN_CHARACTERS = { browser: 24, adapter: 56 };

export interface Invited {
  id: string;
  name: string;
  machine: string;
}

/** The start of the id of every device that has joined from an invitation's machine. */
export function guestIdPrefix({ machine }: Invited): string {
  return `browser-${digest(machine).slice(0, TAG_CHARACTERS)}-`;
}

/**
 * Results are filed by a device's id and name, so both carry all that tells one guest from another. Limits and features
 * count, since some browsers say nothing else of a GPU. A browser's version is a driver's: it only ends reuse.
 */
export function identifyGuest(invited: Invited, { info, adapterName, browser }: Hello): DeviceInfo {
  const { vendor, architecture, software, limits, features } = info;
  const traits = [invited.machine, browser.name, adapterName, vendor, architecture, software, limits, features];
  const tag = digest(traits).slice(0, TAG_CHARACTERS);
  const details = [shown(browser.name, SHOWN_CHARACTERS.browser), shown(adapterName, SHOWN_CHARACTERS.adapter), tag];
  const version = `${browser.name} ${browser.version}`.trim();
  return {
    ...info,
    id: guestIdPrefix(invited) + tag,
    name: `${invited.name} (${details.filter(Boolean).join(', ')})`,
    driver: info.driver.includes(version) ? info.driver : [version, info.driver].filter(Boolean).join(', '),
    runtime: 'browser',
    browser,
    adapterName: shown(adapterName, adapterName.length),
    invitation: { id: invited.id, name: invited.name },
  };
}

/** Without what a database would refuse or change, such as half a surrogate pair. */
function shown(text: string, characters: number): string {
  return text.slice(0, characters).replace(/[\p{Cc}\p{Cs}]/gu, '');
}
