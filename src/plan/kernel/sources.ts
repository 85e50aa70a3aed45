import { below, invalid, keysOf, mapAll } from '../../spec/invalid.js';
import type { DispatchSpec } from '../../spec/job/dispatch-spec.js';
import { type EngineSpec, type Text, wholeText } from '../../spec/job/engine-spec.js';
import { cached } from '../../util/collections.js';
import type { SourceFile } from '../../wgsl/preprocess/files.js';
import { type Prelude, withPrelude } from './prelude.js';

/** The source of an engine, a variant or a dispatch. Its `text` starts with the engine's prelude. */
export interface ShaderSource extends SourceFile {
  pointer: string;
  prelude?: Prelude;
}

/** What a kernel runs, or one of its variants. */
export interface KernelSource {
  /** Undefined where every dispatch has its own. */
  main: ShaderSource | undefined;
  /** By the pointer of the dispatch or the group that has one. */
  own: Map<string, ShaderSource>;
  /** Each of those once, `main` first. */
  all: ShaderSource[];
  dispatches: DispatchSpec[];
  dispatchesPointer: string;
}

type Given = Omit<EngineSpec, 'name'>;

/** One for an engine or a reference, or one for each variant. */
export function sourcesOf(kernel: Given, pointer: string): KernelSource[] {
  const { variants } = kernel;
  if (kernel.source !== undefined && variants)
    throw invalid(below(pointer, 'variants'), 'Give either source or variants, not both.');
  const read = (source: Text, name: string | undefined, place: string): ShaderSource =>
    withPrelude({ name, text: wholeText(source), pointer: below(place, 'source') }, kernel, pointer);
  // Variants share their engine's dispatches, and a shipped kernel repeats a source with each launch.
  const byList = new Map<DispatchSpec[], Map<string, ShaderSource>>();
  const byText = new Map<string, ShaderSource>();
  const ownSources = (dispatches: DispatchSpec[], place: string): Map<string, ShaderSource> => {
    const entries = withSources(dispatches, place).map(({ source, sourceName, pointer: at }) => {
      const make = (): ShaderSource => read(source, sourceName ?? nameOf(at.slice(pointer.length)), at);
      return [at, cached(byText, `${sourceName ?? ''}\0${wholeText(source)}`, make)] as const;
    });
    return new Map(entries);
  };
  return mapAll<Given, KernelSource>(variants ?? [kernel], (given, index) => {
    const place = variants ? below(pointer, 'variants', index) : pointer;
    const dispatches = given.dispatches ?? kernel.dispatches;
    if (given.source === undefined && (!dispatches || dispatches.some(needsSource)))
      throw invalid(below(place, 'source'), 'The field "source" is required. Add it, or variants.');
    if (!dispatches) {
      const advice = variants ? 'Add it here, or to the engine.' : 'Add it.';
      throw invalid(below(place, 'dispatches'), `The field "dispatches" is required. ${advice}`);
    }
    const dispatchesPointer = below(given.dispatches ? place : pointer, 'dispatches');
    const main =
      given.source === undefined ? undefined : read(given.source, given.sourceName ?? kernel.sourceName, place);
    const own = cached(byList, dispatches, () => ownSources(dispatches, dispatchesPointer));
    return { main, own, all: [...(main ? [main] : []), ...new Set(own.values())], dispatches, dispatchesPointer };
  });
}

/** The dispatches and groups that have a source of their own. */
export function withSources(
  dispatches: DispatchSpec[] | undefined,
  pointer: string,
): { source: Text; sourceName?: string; pointer: string }[] {
  return (dispatches ?? []).flatMap(({ source, sourceName, dispatches: members }, index) => [
    ...(source === undefined ? [] : [{ source, sourceName, pointer: below(pointer, index) }]),
    ...(members ? withSources(members, below(pointer, index, 'dispatches')) : []),
  ]);
}

function needsSource({ source, clear, copy, dispatches }: DispatchSpec): boolean {
  return source === undefined && !clear && !copy && (dispatches?.some(needsSource) ?? true);
}

/** What a diagnostic calls a dispatch's source that has no name, such as "dispatches[1].source". */
function nameOf(pointer: string): string {
  return [...keysOf(pointer), 'source'].join('.').replace(/\.(\d+)/g, '[$1]');
}
