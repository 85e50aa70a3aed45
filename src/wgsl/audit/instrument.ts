import { EditedText } from '../edited-text.js';
import { type Analysis, analyse } from '../semantics/analyse.js';
import type { Declared } from '../semantics/scopes.js';
import { parseLeniently } from '../syntax/parse.js';
import { type Attribute, attributeOf, type Call, type FunctionDeclaration } from '../syntax/tree.js';
import { Effects } from './effects.js';
import { Emitter, TooLong } from './emitter.js';
import { boundsPrelude, racePrelude } from './prelude.js';
import { racyAtomicsIn } from './racy-atomics.js';
import { Ranges } from './ranges.js';
import { type Gap, type PerAccess, type Site, Sites } from './sites.js';
import { TypedHelpers } from './typed-helpers.js';

export type { Site };

/** Drivers inline the code of each watched access. This is for reads and for writes, in each of a few entry points. */
const RACE_WEIGHT = { each: 40, entryPoints: 4 };
const IDS = { local_invocation_index: 'u32', workgroup_id: 'vec3u', num_workgroups: 'vec3u' };

export interface InstrumentOptions {
  entryPoints: ReadonlySet<string>;
  /** Races are watched only in these. */
  timedEntryPoints: ReadonlySet<string>;
  /** The added code takes this and the next, in group 0. */
  binding: number;
  /** The number of its first site, where it shares the state with other shaders. */
  firstSite?: number;
}

export interface Instrumented {
  code: string;
  /** With none, there is nothing to run. */
  sites: Site[];
  gaps: Gap[];
  watchesRaces: boolean;
  /** Only some of the accesses in the source are watched for races. */
  isSampled: boolean;
}

/** Makes a shader report indexes past the end, and races. */
export function instrument(code: string, options: InstrumentOptions): Instrumented {
  const { entryPoints, timedEntryPoints, binding, firstSite = 0 } = options;
  const analysis = analyse(parseLeniently(code));
  const { module } = analysis;
  const entries = [...entryPoints].map((name) => module.declarations.get(name)).filter((each) => each?.kind === 'fn');
  const effects = new Effects(analysis, entries);
  const functions = [...effects.functions];
  const unparsed = module.unparsed.find(
    (node) => module.items.includes(node) || functions.some(({ start, end }) => node.start >= start && node.end <= end),
  );
  const racyAtomics = racyAtomicsIn(analysis, effects);
  // A barrier that went unseen would make sound code look like a race.
  const watched = unparsed ? new Map() : sharedVariables(analysis, effects, racyAtomics);
  const ranges = new Ranges(analysis, effects);

  const [copies, timedCopies] = [entries, entries.filter(({ name }) => timedEntryPoints.has(name.text))].map((some) =>
    effects.copiesIn(some),
  );
  const copiesAt = (offset: number): number => {
    const fn = functions.find(({ start, end }) => offset >= start && offset < end) as FunctionDeclaration;
    return timedCopies?.get(fn) ? (copies?.get(fn) ?? 0) : 0;
  };
  const mostWeight = RACE_WEIGHT.each * Math.min(timedEntryPoints.size, RACE_WEIGHT.entryPoints);

  const attempt = (shares?: PerAccess): Instrumented => {
    const [sites, helpers] = [new Sites(shares ?? { read: 1, write: 1 }, copiesAt, firstSite), new TypedHelpers()];
    if (unparsed)
      sites.noteGap(`races, nor for bounds in code that wgtune cannot read: ${unparsed.reason}`, unparsed.offset);
    const emitter = new Emitter({ analysis, effects, ranges, sites, helpers, watched, racyAtomics });
    const edits = functions.flatMap((fn) => {
      const { parameters, statement } =
        entries.includes(fn) && watched.size > 0 ? beginning(fn, analysis) : NO_BEGINNING;
      const end = fn.parameters.at(-1)?.end ?? fn.parametersEnd;
      const body = {
        start: fn.body.open,
        end: fn.body.end,
        text: `{ ${statement}\n${emitter.statementsOf(fn, entries.includes(fn))}\n}`,
      };
      return [{ start: end, end, text: parameters }, body];
    });
    const { read, write } = sites.raceWeight;
    if (!shares && Math.max(read, write) > mostWeight)
      return attempt({ read: mostWeight / (read || 1), write: mostWeight / (write || 1) });
    const watchesRaces = watched.size > 0;
    const added = [boundsPrelude(binding), watchesRaces ? racePrelude(watched.size) : '', helpers.code];
    return {
      code: [EditedText.of(code).with(edits).text, ...added].join('\n'),
      sites: sites.all,
      gaps: sites.gaps,
      watchesRaces,
      isSampled: shares !== undefined || sites.hasUnwatched,
    };
  };
  try {
    return attempt();
  } catch (error) {
    if (!(error instanceof TooLong)) throw error;
    const gaps = [{ what: 'bounds and races, because it is too long, or nests its indexes too deeply', offset: 0 }];
    return { code, sites: [], gaps, watchesRaces: false, isSampled: false };
  }
}

/** Those that are written, and that other invocations see. */
function sharedVariables(analysis: Analysis, effects: Effects, racyAtomics: ReadonlySet<Call>): Map<Declared, number> {
  const updated = [...racyAtomics].flatMap(({ arguments: [pointer] }) => (pointer && effects.rootOf(pointer)) ?? []);
  const shared = [...new Set([...effects.assigned, ...effects.updated, ...updated])].filter((declared) => {
    const type = analysis.typeOfDeclared(declared);
    return type.kind === 'reference' && (type.space === 'storage' || type.space === 'workgroup');
  });
  return new Map([...shared, ...effects.storedTextures].map((declared, index) => [declared, index]));
}

const NO_BEGINNING = { parameters: '', statement: '' };

/** Tells the added code which invocation it is. An entry point may take each built-in value only once. */
function beginning(fn: FunctionDeclaration, analysis: Analysis): typeof NO_BEGINNING {
  const taken = new Map<string, string>();
  const note = (declared: { attributes: Attribute[] }, text: string): void => {
    const [builtin] = attributeOf(declared, 'builtin')?.arguments ?? [];
    if (builtin) taken.set(analysis.textOf(builtin), text);
  };
  for (const parameter of fn.parameters) {
    note(parameter, parameter.name.text);
    const type = analysis.typeOfDeclared(parameter);
    for (const { name, declaration } of type.kind === 'struct' ? type.members : [])
      if (declaration) note(declaration, `${parameter.name.text}.${name}`);
  }
  const missing = Object.entries(IDS).filter(([id]) => !taken.has(id));
  const parameters = missing.map(([id, type]) => `@builtin(${id}) wgtune_${id}: ${type}`);
  return {
    parameters: parameters.map((text, index) => (index + fn.parameters.length > 0 ? `, ${text}` : text)).join(''),
    statement: `wgtune_begin(${Object.keys(IDS)
      .map((id) => taken.get(id) ?? `wgtune_${id}`)
      .join(', ')});`,
  };
}
