import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hasDied, THIS_PROCESS } from '../store/scheduling/holder.js';
import type { Settings } from './settings.js';

/** What `wgtune invite` needs to know of the service that runs on its data folder. */
export interface AddressNote {
  baseUrl: string;
  invitationSeconds: number;
}

function noteIn({ WGTUNE_DATA_DIR }: Settings): string {
  return join(WGTUNE_DATA_DIR, 'address.json');
}

/** Gives the way to remove the note again. A full disk must not keep the service from starting. */
export async function noteAddress(settings: Settings, note: AddressNote): Promise<() => Promise<void>> {
  const text = JSON.stringify({ ...note, holder: THIS_PROCESS });
  await writeFile(noteIn(settings), text).catch(() => {});
  return async () => {
    if ((await readFile(noteIn(settings), 'utf8').catch(() => '')) === text)
      await rm(noteIn(settings), { force: true });
  };
}

export async function notedAddress(settings: Settings): Promise<AddressNote | undefined> {
  try {
    const { holder, ...note } = JSON.parse(await readFile(noteIn(settings), 'utf8'));
    return hasDied(holder) ? undefined : note;
  } catch {
    return undefined;
  }
}
