import { readFile, stat, writeFile } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { messageOf } from '../util/errors.js';

/** Why a file could not be used, without Node's codes and call names. */
export function fileFault(verb: string, path: string, error: unknown): Error {
  const { code, errno = 0 } = error as NodeJS.ErrnoException;
  const cause =
    code === 'EISDIR' ? 'it is a folder, not a file' : (getSystemErrorMap().get(errno)?.[1] ?? messageOf(error));
  return new Error(`Cannot ${verb} ${path}: ${cause}.`);
}

export async function readText(path: string): Promise<string> {
  try {
    return new TextDecoder().decode(await readFile(path));
  } catch (error) {
    throw fileFault('read', path, error);
  }
}

export async function writeText(path: string, text: string): Promise<void> {
  try {
    await writeFile(path, text);
  } catch (error) {
    throw fileFault('write', path, error);
  }
}

export async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false;
}

/** True through links and other spellings too. */
export async function isSameFile(left: string, right: string): Promise<boolean> {
  const [one, other] = await Promise.all([left, right].map((path) => stat(path, { bigint: true }).catch(() => null)));
  return Boolean(one && other && one.dev === other.dev && one.ino === other.ino);
}
