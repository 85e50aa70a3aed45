import { instrument, type Site } from '../../wgsl/audit/instrument.js';
import { describePlace, type Place } from '../../wgsl/edited-text.js';
import type { ConfigPlan } from '../kernel/kernel-plan.js';
import { codeOf, type Dispatch, type Program } from '../program.js';

export type PlacedSite = Site & { place: Place };

export interface InstrumentedShaders {
  /** The added code takes this and the next, in group 0. */
  binding: number;
  code: Pick<Program, 'code' | 'shaders'>;
  /** Those of all the shaders, which number them in turn. */
  sites: PlacedSite[];
  gaps: string[];
  /** The shaders that do, as `Dispatch.shader` names them. */
  watchRaces: Set<number | undefined>;
  isSampled: boolean;
}

/** Instruments each shader that a config launches. */
export function instrumentShaders({ program, shaderAt }: ConfigPlan): InstrumentedShaders {
  const bindings = program.dispatches.flatMap((dispatch) => dispatch.bindings);
  const binding =
    1 + bindings.reduce((highest, each) => (each.group === 0 ? Math.max(highest, each.binding) : highest), -1);
  const code = { code: program.code, shaders: program.shaders && [...program.shaders] };
  const [gaps, watchRaces] = [new Set<string>(), new Set<number | undefined>()];
  const sites: PlacedSite[] = [];
  let isSampled = false;
  const namesOf = (some: Dispatch[]): Set<string> => new Set(some.map(({ entryPoint }) => entryPoint));
  for (const position of new Set(program.dispatches.map(({ shader }) => shader))) {
    const dispatches = program.dispatches.filter(({ shader }) => shader === position);
    const result = instrument(codeOf(program, position), {
      entryPoints: namesOf(dispatches),
      timedEntryPoints: namesOf(dispatches.filter(({ setup }) => !setup)),
      binding,
      firstSite: sites.length,
    });
    const shader = shaderAt(position);
    for (const { what, offset } of result.gaps) gaps.add(`${what} (${describePlace(shader.placeOf(offset))})`);
    if (result.sites.length === 0) continue;
    if (position === undefined) code.code = result.code;
    else code.shaders?.splice(position, 1, result.code);
    if (result.watchesRaces) watchRaces.add(position);
    isSampled ||= result.isSampled;
    for (const site of result.sites) {
      sites.push({
        ...site,
        // Finding a line takes a pass over the source, and only a faulty site's is ever read.
        get place() {
          return shader.placeOf(site.offset);
        },
      });
    }
  }
  return { binding, code, sites, gaps: [...gaps], watchRaces, isSampled };
}
