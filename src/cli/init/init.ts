import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, parse, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../../util/errors.js';
import { packagePath } from '../../util/package.js';
import { fileFault, isSameFile, readText } from '../files.js';
import { shellWord } from '../format.js';
import { Includes, portable } from '../job-file/includes.js';
import { printable } from '../terminal.js';
import { assertAccepted } from './acceptance.js';
import { explainGaps } from './choices.js';
import { type Defines, parseDefines } from './defines.js';
import { isScript, shaderIn, USE_CAPTURE } from './script.js';
import { readShader } from './shader.js';
import { Sources } from './sources.js';
import { type Starter, starterJob } from './starter.js';

interface Flags {
  out?: string;
  force?: boolean;
  include?: string[];
  define?: string[];
}

/** Relative where wgtune is installed in the project, so that the line holds in every clone. */
function schemaLocation(folder: string): string {
  const schema = packagePath('job.schema.json');
  const near = portable(relative(folder, schema));
  return /^(?:\.\.\/)*node_modules\//.test(near) ? near.replace(/^(?!\.)/, './') : pathToFileURL(schema).href;
}

interface Input {
  text: string;
  /** Undefined for a shader from a script, whose text goes into the job. */
  path?: string;
  files: Record<string, string>;
}

/** Throws where the job would not get as far as the compiler, or plainly not past it. */
function starterFor({ text, path, files }: Input, name: string, { values: given, typed }: Defines): Starter {
  const sources = new Sources(text, path ?? 'the shader', files);
  const gaps = explainGaps(sources, given);
  if (gaps) throw new Error(gaps);
  const shader = readShader(sources, given);
  // A job's number has no type of its own, and takes that of the macro which it replaces.
  const untyped = [...typed].filter(([each]) => shader.tunables.has(each) && !sources.branches.declared.has(each));
  const prelude = untyped.map(([each, literal]) => `#define ${each} ${literal}\n`).join('');
  const { job, yaml, checks } = starterJob(shader, name, path ?? text, prelude);
  assertAccepted({
    ...job,
    files,
    engines: job.engines.map((engine) => ({ ...engine, source: text, sourceName: path })),
  });
  const strangers = shader.strangers.map((each) => `-D ${each}: The shader has no such name, so it is left out.`);
  return { job, yaml, checks: [...strangers, ...checks] };
}

export async function init(path: string, { out, force, include = [], define = [] }: Flags): Promise<void> {
  if (/\.(?:ya?ml|json)$/i.test(path)) throw new Error(`${path} is a job. Run it with: wgtune tune ${shellWord(path)}`);
  const { dir, name } = parse(path);
  const jobPath = out ?? join(dir, `${name}.yaml`);
  const folder = dirname(jobPath);
  if (/\.json$/i.test(jobPath)) throw new Error('init writes YAML, for its comments. Name a .yaml file.');
  const defines = parseDefines(define);
  const contents = await readText(path);
  const sourcePath = isScript(path) ? undefined : portable(relative(folder, path));
  const includes = new Includes([...include, folder]);

  let starter: Starter;
  try {
    const { text, values } = sourcePath ? { text: contents, values: {} } : shaderIn(contents);
    await includes.gather(text, { name: sourcePath ?? '', folder: sourcePath ? dirname(path) : folder });
    starter = starterFor({ text, path: sourcePath, files: Object.fromEntries(includes.files) }, name, {
      ...defines,
      values: { ...values, ...defines.values },
    });
  } catch (error) {
    throw new Error(`Cannot write a job for ${path}: ${messageOf(error)}${sourcePath ? '' : `\n${USE_CAPTURE}`}`);
  }
  for (const input of [path, ...includes.paths]) {
    if (await isSameFile(jobPath, input)) throw new Error(`--out would overwrite the shader ${input}.`);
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
