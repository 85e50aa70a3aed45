import { Cell } from './cell.js';

const STORAGE_KEY = 'wgtune-key';

export const access = new Cell({ key: sessionStorage.getItem(STORAGE_KEY) ?? undefined, isRefused: false });

export function setKey(key: string | undefined): void {
  if (key) sessionStorage.setItem(STORAGE_KEY, key);
  else sessionStorage.removeItem(STORAGE_KEY);
  access.set({ key, isRefused: false });
}

/** A late refusal of an earlier key says nothing of the present one. */
export function noteRefusal(key: string | undefined): void {
  if (key !== access.value.key) return;
  sessionStorage.removeItem(STORAGE_KEY);
  access.set({ key, isRefused: true });
}
