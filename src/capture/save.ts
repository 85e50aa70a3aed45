import type { CapturedJobs } from './jobs/index.js';
import type { DataId } from './observations.js';

export const PROFILE_FILE = 'profile.json';
/** The hash of each file that a capture wrote, so that the next can tell its own files from the user's. */
const MANIFEST_FILE = '.wgtune-capture.json';
const OWN_PATH = /^(?:data\/|shaders\/)?[^/\\.][^/\\]*$/;

export function profileText({ profile }: CapturedJobs): string {
  return `${JSON.stringify(profile, null, 2)}\n`;
}

/**
 * Writes a capture in place of the last one in that folder. A file that the user made or changed is never lost: if its
 * name is needed, it gets ".bak" added. Gives the paths of those. `putData` writes one content to a path.
 */
export function saveCapture(folder: string, jobs: CapturedJobs, putData: (id: DataId, path: string) => void): string[] {
  // Not imported, so that a bundle for a browser needs no stand-ins for them.
  const fs = process.getBuiltinModule('node:fs');
  const { dirname, join } = process.getBuiltinModule('node:path');
  const { createHash } = process.getBuiltinModule('node:crypto');
  const hashOf = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');
  const exists = (path: string): boolean => fs.existsSync(join(folder, path));
  const isIntact = ([path, hash]: [string, string]): boolean => hashOf(fs.readFileSync(join(folder, path))) === hash;

  const manifest = exists(MANIFEST_FILE) ? fs.readFileSync(join(folder, MANIFEST_FILE), 'utf8') : '';
  const earlier = [...manifest.matchAll(/"([^"]+)": "([\da-f]+)"/g)]
    .map(([, path = '', hash = '']): [string, string] => [path, hash])
    .filter(([path]) => OWN_PATH.test(path) && exists(path));
  const intact = new Set(earlier.filter(isIntact).map(([path]) => path));
  // A job of the user's own may name any of the earlier shaders and data.
  const jobFiles = exists('') ? fs.readdirSync(folder).filter((name) => /\.ya?ml(?:\.bak)*$/i.test(name)) : [];
  const keepsInputs = jobFiles.some((name) => !intact.has(name));
  const isKept = (path: string): boolean => keepsInputs && path.includes('/');
  for (const path of intact) if (!isKept(path)) fs.rmSync(join(folder, path));

  const texts = new Map([...jobs.texts, [PROFILE_FILE, profileText(jobs)]]);
  const hashes = new Map([...jobs.data, ...[...texts].map(([path, text]) => [path, hashOf(text)] as const)]);
  const backups: string[] = [];
  for (const [path, hash] of hashes) {
    if (exists(path) && isIntact([path, hash])) continue;
    if (exists(path)) {
      let backup = `${path}.bak`;
      while (exists(backup)) backup += '.bak';
      fs.renameSync(join(folder, path), join(folder, backup));
      backups.push(backup);
    }
    const [text, target] = [texts.get(path), join(folder, path)];
    fs.mkdirSync(dirname(target), { recursive: true });
    if (text === undefined) putData(hash, target);
    else fs.writeFileSync(target, text);
  }
  const owned = Object.fromEntries([...earlier.filter(([path]) => intact.has(path) && isKept(path)), ...hashes]);
  fs.writeFileSync(join(folder, MANIFEST_FILE), `${JSON.stringify(owned, null, 2)}\n`);
  return backups;
}
