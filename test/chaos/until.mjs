import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 100;

/** Gives the first truthy result of `look`, or undefined once the time is up. */
export async function within(seconds, look) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(POLL_MS)) {
    const found = await look();
    if (found) return found;
  }
  return undefined;
}

export async function until(what, look, seconds = 120) {
  const found = await within(seconds, look);
  if (!found) throw new Error(`Waited ${seconds} s in vain until ${what}.`);
  return found;
}
