import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, parse, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../util/errors.js';
import { packagePath } from '../../util/package.js';
import { fileFault, isSameFile, readText } from '../files.js';
import { Includes, portable } from '../job-file/includes.js';
import { printable } from '../terminal.js';
import { readShader } from './shader.js';
import { type Starter, starterJob } from './starter.js';

interface Flags {
  out?: string;
  force?: boolean;
  include?: string[];
}

/** Relative where wgtune is installed in the project, so that the line holds in every clone. */
function schemaLocation(folder: string): string {
  const schema = packagePath('job.schema.json');
  const near = portable(relative(folder, schema));
  return /^(?:\.\.\/)*node_modules\//.test(near) ? near.replace(/^(?!\.)/, './') : pathToFileURL(schema).href;
}

function shellWord(text: string): string {
  return /^[\w./\\:-]+$/.test(text) ? text : JSON.stringify(text);
}

export async function init(path: string, { out, force, include = [] }: Flags): Promise<void> {
  if (/\.(?:ya?ml|json)$/i.test(path)) throw new Error(`${path} is a job. Run it with: wgtune tune ${shellWord(path)}`);
  const { dir, name } = parse(path);
  const jobPath = out ?? join(dir, `${name}.yaml`);
  const folder = dirname(jobPath);
  if (/\.json$/i.test(jobPath)) throw new Error('init writes YAML, for its comments. Name a .yaml file.');
  const source = await readText(path);
  const sourcePath = portable(relative(folder, path));
  const includes = new Includes([...include, folder]);
  await includes.gather(source, { name: sourcePath, folder: dirname(path) });
  for (const input of [path, ...includes.paths]) {
    if (await isSameFile(jobPath, input)) throw new Error(`--out would overwrite the shader ${input}.`);
  }

  let starter: Starter;
  try {
    const shader = readShader(source, sourcePath, Object.fromEntries(includes.files));
    if (shader.entries.length === 0) throw new Error('It has no @compute function. A shader is UTF-8 text.');
    starter = starterJob(shader, name, sourcePath);
  } catch (error) {
    throw new Error(`Cannot write a job for ${path}: ${messageOf(error)}`);
  }
  const text = `# yaml-language-server: $schema=${schemaLocation(folder)}\n\n${starter.yaml}`;
  await mkdir(folder, { recursive: true }).catch((error) => Promise.reject(fileFault('make', folder, error)));
  await writeFile(jobPath, text, { flag: force ? 'w' : 'wx' }).catch((error: NodeJS.ErrnoException) => {
    if (error.code === 'EEXIST') throw new Error(`${jobPath} exists. Use --force to replace it, or --out for another.`);
    throw fileFault('write', jobPath, error);
  });
  const command = ['wgtune', 'tune', jobPath, ...include.flatMap((each) => ['-I', each])].map(shellWord).join(' ');
  const lines = [`Wrote ${jobPath}. Check:`, ...starter.checks.map((check) => `  - ${check}`), `Then run: ${command}`];
  console.log(printable(lines.join('\n')));
}
