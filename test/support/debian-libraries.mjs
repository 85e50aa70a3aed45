import { readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** Where Debian's programs find the libraries that were unpacked beside them. */
export async function libraryFoldersUnder(root) {
  const folders = [];
  for (const parent of [join(root, 'lib'), join(root, 'usr/lib')]) {
    const names = await readdir(parent).catch(() => []);
    folders.push(...names.filter((name) => name.includes('-linux-')).map((name) => join(parent, name)));
  }
  return folders;
}
