import type { EngineSpec } from '../../spec/job/engine-spec.js';
import type { TaskSpec } from '../../spec/job/job-spec.js';
import type { Trial } from '../../spec/results/trial.js';
import { cached, onceEach } from '../../util/collections.js';
import { digest } from '../../util/digest.js';
import { Files } from '../../wgsl/preprocess/files.js';
import { wordsIn } from '../../wgsl/syntax/words.js';
import { type KernelSource, sourcesOf } from '../kernel/sources.js';

/** Says whether two jobs ran the same config, whatever their names, devices, data and checks. */
export interface Identity {
  /** Of the source with its includes, and the config. */
  key: string;
  /** Of its derived values, tables and dispatches. Absent where only the job's spec was read. */
  launch?: string;
}

const knownSources = onceEach((engine: EngineSpec) => ({
  sources: sourcesOf(engine, ''),
  digests: new Map<KernelSource, string>(),
}));

const templatedKeys = onceEach((_task: TaskSpec) => new Map<EngineSpec, string>());

/** These keys are stored, so what goes into them must not change. */
export function configKeyOf(
  task: TaskSpec,
  { engine: name, config }: Pick<Trial, 'engine' | 'config'>,
): string | undefined {
  const engine = task.engines.find((each) => each.name === name);
  if (!engine) return undefined;
  const { sources, digests } = knownSources(engine);
  const variant = engine.variants?.findIndex((each) =>
    Object.entries(each.config).every(([parameter, value]) => config[parameter] === value),
  );
  const source = sources[variant ?? 0];
  if (!source) return undefined;
  return digest([cached(digests, source, () => digest(textsOf(task, source))), config]);
}

/** Of the job's `tables` and `floats` that an engine's sources name, since they change its WGSL. Empty for none. */
export function templatedKeyOf(task: TaskSpec, engine: EngineSpec): string {
  return cached(templatedKeys(task), engine, () => {
    const texts = knownSources(engine).sources.flatMap((source) => textsOf(task, source));
    const words = wordsIn(texts.join('\n'));
    const tables = Object.entries(task.tables ?? {}).filter(([name]) => words.has(name));
    const floats = (task.floats ?? []).filter((name) => words.has(name)).sort();
    return tables.length + floats.length > 0 ? digest([Object.fromEntries(tables), floats]) : '';
  });
}

function textsOf({ files }: TaskSpec, { all }: KernelSource): string[] {
  return all.flatMap((each) => [each, ...Files.of(files).reachableFrom(each)]).map(({ text }) => text);
}

/** The element type or the texture format of each buffer that an application supplies. */
export function bufferTypesOf({ buffers }: TaskSpec): Record<string, string> {
  const typed = Object.keys(buffers)
    .sort()
    .flatMap((name) => {
      const { type, texture, scratch } = buffers[name] ?? {};
      const stated = type ?? texture?.format;
      return stated && !scratch ? [[name, stated]] : [];
    });
  return Object.fromEntries(typed);
}
