import { access, constants, mkdir, stat } from 'node:fs/promises';
import { dirname, format, parse, posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Kernel } from '../../client/index.js';
import type { PartResult } from '../../spec/results/job.js';
import { at, cached } from '../../util/collections.js';
import { fileFault, isSameFile, writeText } from '../files.js';
import { formatConfig } from '../format.js';
import { say } from '../terminal.js';
import type { FinishedJob } from './backend.js';

interface Shader {
  /** What tells its file from the job's others. */
  tags: string[];
  kernel: Kernel;
}

/** Throws unless a shader can go to that path, and makes its folder. */
export async function prepareOutput(path: string, inputs: readonly string[], flag = '--out'): Promise<void> {
  for (const input of inputs) {
    if (await isSameFile(path, input)) throw new Error(`${flag} would overwrite ${input}, which the job reads.`);
  }
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory() || /[\\/]$/.test(path)) throw new Error(`${flag}: ${path} is a folder. Name a file.`);
  try {
    await mkdir(dirname(path), { recursive: true });
    await access(existing ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw fileFault('write', path, error);
  }
}

/** A kernel's source, and then its dispatches' own, each with what tells its file from the others. */
function sourcesOf({ source, dispatches }: Kernel): { source: string; tags: string[] }[] {
  const names = new Map<string, string>();
  for (const { source: own, sourceName = '' } of dispatches)
    if (typeof own === 'string' && own !== source && !names.has(own)) names.set(own, sourceName);
  const stems = [...names.values()].map((name) => (/\.w[ge]sl$/i.test(name) ? labelOf(posix.parse(name).name) : ''));
  const areDistinct = !stems.includes('') && new Set(stems.map((stem) => stem.toLowerCase())).size === stems.length;
  const others = [...names.keys()].map((own, index) => ({
    source: own,
    tags: [areDistinct ? at(stems, index) : `source${index + 1}`],
  }));
  return [{ source, tags: [] }, ...others];
}

function isSameCode(left: Kernel, right: Kernel): boolean {
  return isDeepStrictEqual(sourcesOf(left), sourcesOf(right));
}

function hasVaryingOverrides({ dispatches }: Kernel): boolean {
  const bySource = new Map<unknown, unknown>();
  return dispatches
    .filter(({ entryPoint }) => entryPoint)
    .some(
      ({ source, overrides = {} }) =>
        !isDeepStrictEqual(
          cached(bySource, source, () => overrides),
          overrides,
        ),
    );
}

function labelOf(name: string): string {
  return name.replace(/[^\p{L}\p{N}_-]+/gu, '-');
}

/** One shader where the same text serves every case. Otherwise sizes are baked in, and each case gets its winner. */
async function shadersOf(finished: FinishedJob, { name, best, cases }: Partial<PartResult>): Promise<Shader[]> {
  const read = (query: { case?: number; config?: 'common' }): Promise<Kernel> =>
    finished.kernel({ ...query, part: name });
  if (!cases) return best ? [{ tags: [], kernel: await read({}) }] : [];
  if (cases.every(({ common }) => common)) {
    const kernel = await read({});
    let shared = 1;
    while (cases[shared] && isSameCode(await read({ case: shared, config: 'common' }), kernel)) shared++;
    if (shared === cases.length) return [{ tags: [], kernel }];
  }
  const shaders: Shader[] = [];
  for (const [index, each] of cases.entries()) {
    if (each.best) shaders.push({ tags: [`case${index}`], kernel: await read({ case: index }) });
  }
  return shaders;
}

/** Writes the winners, as `out` or else beside it as name.part.case0.wgsl. A dispatch's own source adds its name. */
export async function writeShaders(finished: FinishedJob, out: string, inputs: readonly string[]): Promise<void> {
  const { job } = finished;
  const parts: Partial<PartResult>[] = job.parts ?? [{ best: job.best, cases: job.cases }];
  const { dir, name, ext } = parse(out);
  const labels = parts.map((part) => labelOf(part.name ?? ''));
  const isAmbiguous = new Set(labels.map((label) => label.toLowerCase())).size < labels.length;
  const files = new Map<string, Kernel>();
  for (const [index, part] of parts.entries()) {
    const partTags = parts.length > 1 ? [isAmbiguous ? `${index}-${labels[index]}` : labels[index]] : [];
    for (const { tags, kernel } of await shadersOf(finished, part)) {
      for (const { source, tags: own } of sourcesOf(kernel))
        files.set(format({ dir, name: [name, ...partTags, ...tags, ...own].join('.'), ext }), { ...kernel, source });
    }
  }
  for (const path of files.keys()) await prepareOutput(path, inputs);
  for (const [path, { source, engine, config, dispatches }] of files) {
    await writeText(path, source);
    const grid =
      dispatches.length === 1 && dispatches[0]?.workgroups
        ? `, for ${JSON.stringify(dispatches[0]?.workgroups)} workgroups`
        : '';
    say(`Wrote ${path}: ${`${engine} ${formatConfig(config)}`.trim()}${grid}`);
  }
  if ([...files.values()].some(hasVaryingOverrides))
    say("Overrides that differ between dispatches are not baked in. Pass them as each pipeline's constants.");
}
