import { mkdir, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { runProgram } from './programs.js';

// The system's hooks act on the system's own lists and caches, which this download leaves alone.
const WITHOUT_HOOKS = ['Pre-Invoke', 'Post-Invoke', 'Post-Invoke-Success']
  .map((hook) => `#clear APT::Update::${hook};\n`)
  .join('');

/** Unpacks a Debian package under `scratch` and returns the root of its files. Needs no root. */
export async function unpackDebianPackage(name: string, scratch: string): Promise<string> {
  // Private lists, because the system's may be absent or stale and only root can refresh them.
  const lists = join(scratch, 'lists');
  const configFile = join(scratch, 'apt.conf');
  await mkdir(join(lists, 'partial'), { recursive: true });
  await writeFile(configFile, WITHOUT_HOOKS);
  const options = ['-qq', '-c', configFile, '-o', `Dir::State::Lists=${lists}`, '-o', `Dir::Cache=${scratch}`];
  const aptGet = (...args: string[]): Promise<string> => runProgram('apt-get', [...options, ...args], { cwd: scratch });

  // One broken source fails the update, yet the package may well come from another.
  const updateError = await aptGet('update', '--error-on=any').then(
    () => undefined,
    (error: Error) => error,
  );
  await aptGet('download', name).catch((error: Error) => {
    throw updateError ? new Error(`${error.message}; before that, ${updateError.message}`) : error;
  });

  const archive = (await readdir(scratch)).find((file) => file.endsWith('.deb'));
  if (!archive) throw new Error(`apt-get downloaded no archive for ${name}`);
  const root = join(scratch, 'root');
  await runProgram('dpkg-deb', ['--extract', join(scratch, archive), root]);
  return root;
}

/** The files of an installed Debian package; none where it, or dpkg itself, is absent. */
export async function listInstalledFiles(name: string): Promise<string[]> {
  const listing = await runProgram('dpkg-query', ['--listfiles', name]).catch(() => '');
  return listing.split('\n').filter(Boolean);
}
